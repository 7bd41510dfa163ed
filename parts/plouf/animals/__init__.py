"""Six animals in swim rings, round a blue pool."""
