"""Pictures of a kit, and the 3D viewer."""
