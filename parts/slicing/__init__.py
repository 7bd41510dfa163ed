"""Finding, configuring and running a real slicer."""
