"""A user's drawing as a team, in two dimensions: its lines, and the plate behind them."""
