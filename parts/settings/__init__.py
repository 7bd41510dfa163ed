"""The settings: their kinds of value, their flags and files, and the printers."""
