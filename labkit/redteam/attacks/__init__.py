"""Programs that try to fool a verifier, and the scorecard of what got through."""
