"""The students' copy of the course, and links to it."""
