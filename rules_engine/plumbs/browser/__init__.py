"""Plumbs and Play in the browser."""
