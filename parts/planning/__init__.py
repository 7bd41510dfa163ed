"""What a game's design supplies, and the plates and scenes that follow from it."""
