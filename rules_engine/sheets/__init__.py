"""Documents for any game, as data, and set as PDF, HTML or text."""
