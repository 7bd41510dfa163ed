"""STL, 3MF and zip, written and read."""
