"""The web server behind the customiser and the browser game."""
