"""The search for inputs."""
