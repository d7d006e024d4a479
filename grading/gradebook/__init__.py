"""What is stored about marks, and how a grade follows from them and today's policy."""
