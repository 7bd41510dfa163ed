"""Sculpted solids: closed B-spline surfaces, boolean trees of them, and their fast meshing.

A model here is a `Csg` tree, which has two evaluations:

- `Csg.solid` is the exact CadQuery solid. Only STEP files use it, since it takes many seconds.
- `csg_mesh` evaluates each spline with numpy, and joins the meshes with manifold3d. The STL and
  3MF files come from this; CadQuery does not take part.

The tests compare the two for every animal, and writing a STEP file compares their volumes.
"""
