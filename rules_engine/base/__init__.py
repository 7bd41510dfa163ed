"""Small helpers for every layer: names, value checks, geometry, colours, progress, processes."""
