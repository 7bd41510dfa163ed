"""The drawings of the `kids` style."""
