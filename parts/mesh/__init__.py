"""Triangle meshes: made from solids, and checked."""
