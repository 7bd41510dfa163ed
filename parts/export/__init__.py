"""The files of a kit."""
