"""One run of `generate-parts`: request, plan, files, G-code, zip and report."""
