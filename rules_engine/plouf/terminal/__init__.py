"""Plouf Party in the terminal."""
