"""Playing any game in the browser."""
