"""Rule sheets, print guides and paper editions. Internal."""
