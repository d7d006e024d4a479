"""The values that may cross between processes, and how they are written."""
