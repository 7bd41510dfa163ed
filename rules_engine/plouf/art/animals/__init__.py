"""The drawings of the `animals` style."""
