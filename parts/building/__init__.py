"""Gets recipes made, by workers or from the cache."""
