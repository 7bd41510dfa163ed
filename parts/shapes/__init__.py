"""What the models are made of: print limits, outlines, lettering, solids and fits."""
