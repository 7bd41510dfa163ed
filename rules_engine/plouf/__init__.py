"""Plouf Party, a bluffing game by Heinz Meister. Only the names in `__all__` are public."""
