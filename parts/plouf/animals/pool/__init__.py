"""The basin, the board with the seats, the trampoline, and the joints between them."""
