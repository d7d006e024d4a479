"""The widgets of every lab: the tour, the predictions and the five-question test."""
