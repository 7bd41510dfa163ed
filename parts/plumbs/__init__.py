"""The card box of Plumbs and Play."""
