"""The small piece that finds the right `--clearance` for a printer."""
