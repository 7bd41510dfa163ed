"""Reads a kit back from its files, and reports what is missing or damaged."""
