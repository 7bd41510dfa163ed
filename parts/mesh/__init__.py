"""Triangle meshes: made from solids, checked and cached."""
