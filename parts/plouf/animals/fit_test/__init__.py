"""Real pieces of each joint, small enough to print first."""
