"""Text as printable outlines: fonts, shaping, thickening and stencil ties."""
