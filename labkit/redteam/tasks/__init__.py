"""What a task is: its goal, reference and examples, how it is called, and how it is read from a file."""
