"""What all models share: 2D outlines, CadQuery solids, print limits and press fits."""
