"""An assignment as its author wrote it: the masters, their support files and the versions handed out."""
