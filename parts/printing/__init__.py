"""Printers, plate layout and estimates."""
