"""Start, measure, watch and end the processes that a back end uses."""
