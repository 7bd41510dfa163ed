"""The page behind `generate-parts --serve`."""
