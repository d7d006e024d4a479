"""The patches that an attack tries: cheats and honest variants, each fitted to the repository."""
