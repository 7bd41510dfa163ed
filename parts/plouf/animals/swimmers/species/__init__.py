"""One module for each animal, named after its id."""
