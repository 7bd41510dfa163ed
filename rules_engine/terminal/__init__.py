"""Drawing, prompts and the loop of a game in the terminal, for any game. Internal."""
