"""The back end for systems without confinement: plain subprocesses with a time limit."""
