"""Plouf Party in the browser."""
