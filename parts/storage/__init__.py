"""A kit's folder: its manifest, its file names, and how a run changes it safely."""
