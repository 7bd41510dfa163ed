"""Drawings of the cards of Plumbs and Play."""
