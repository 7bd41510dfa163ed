"""Plumbs and Play in the terminal."""
