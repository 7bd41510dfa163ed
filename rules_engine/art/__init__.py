"""The drawing kit of every picture: SVG shapes, shades, symbols and fonts."""
