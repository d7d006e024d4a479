"""The search for inputs, and the kinds by which each input is sure or open."""
