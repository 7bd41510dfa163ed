"""The parts of Plouf Party."""
