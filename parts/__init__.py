"""Printable parts. Only the names in `__all__` are public; the rest is internal."""
