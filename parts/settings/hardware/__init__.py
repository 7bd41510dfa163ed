"""The printers that we know, their beds, and their stock presets."""
