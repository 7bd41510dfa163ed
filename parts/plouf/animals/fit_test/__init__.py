"""A go/no-go gauge and its key, which find a printer's clearance."""
