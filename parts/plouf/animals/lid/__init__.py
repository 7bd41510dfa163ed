"""The lid, and what is raised on it."""
