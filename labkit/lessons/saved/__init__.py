"""A learner's work on disk: progress, backups and the open notebook's file."""
