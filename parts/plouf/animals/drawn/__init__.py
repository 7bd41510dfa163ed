"""A user's drawing as a team: a cut-out that stands on the swim ring."""
