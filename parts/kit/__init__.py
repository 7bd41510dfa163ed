"""A run: what was asked for, the pipeline, the folder, the manifest, validation and the report."""
