"""Take a bulk download into the course, and remember who sent what."""
