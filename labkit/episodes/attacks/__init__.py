"""Edit a task's reference into cheats and honest variants, and try a verifier on them."""
