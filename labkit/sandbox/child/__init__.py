"""What runs inside a program's own process, on any back end."""
