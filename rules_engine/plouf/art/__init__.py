"""Drawings of Plouf Party's pieces and pool."""
