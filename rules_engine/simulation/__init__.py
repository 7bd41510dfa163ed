"""Plays any game with any bots, and reports. Internal."""
