"""The few CadQuery operations that the models share."""

from collections.abc import Iterable, Sequence

import cadquery as cq
import shapely
from OCP.BRep import BRep_Builder
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeFace, BRepBuilderAPI_MakePolygon
from OCP.BRepPrimAPI import BRepPrimAPI_MakePrism
from OCP.gp import gp_Dir, gp_Pln, gp_Pnt, gp_Vec
from OCP.TopoDS import TopoDS, TopoDS_Shell, TopoDS_Solid

from parts.shapes import outlines
from parts.shapes.outlines import Shape
from rules_engine.base.geometry import Point


def only_solid(shape: cq.Shape | cq.Workplane) -> cq.Solid:
    """Return the one solid in an operation's result. Raises `ValueError` unless there is one."""
    (solid,) = (shape.findSolid() if isinstance(shape, cq.Workplane) else shape).Solids()
    return solid


def wire(points: Iterable[Point], z: float) -> cq.Wire:
    """Return a closed horizontal polygon at height `z`."""
    polygon = BRepBuilderAPI_MakePolygon()
    for x, y in points:
        polygon.Add(gp_Pnt(x, y, z))
    polygon.Close()
    return cq.Wire(polygon.Wire())


def loft(wires: Sequence[cq.Wire]) -> cq.Solid:
    """Return the ruled solid through the wires."""
    return cq.Solid.makeLoft(list(wires), ruled=True)


def side_profile(points: Sequence[Point], width: float) -> cq.Solid:
    """Return an outline in x and z, extruded to this width and centred on y = 0."""
    return only_solid(cq.Workplane("XZ").polyline(points).close().extrude(width / 2, both=True))


def block(left: float, right: float, width: float, bottom: float, top: float) -> cq.Solid:
    """Return a box between these x and z, centred on y = 0."""
    return cq.Solid.makeBox(right - left, width, top - bottom, (left, -width / 2, bottom))


def revolve(outline: Sequence[Point]) -> cq.Solid:
    """Return a solid of revolution about z, with flat ends, from (radius, z) going upwards."""
    closed = [(0, outline[0][1]), *outline, (0, outline[-1][1])]
    return only_solid(cq.Workplane("XZ").polyline(closed).close().revolve(360, (0, 0), (0, 1)))


def rounded_block(width: float, depth: float, corner: float, profile: Sequence[Point]) -> cq.Solid:
    """Return a rounded rectangle whose wall follows `profile`: (inset, z) from the bottom up."""

    def ring(inset: float, z: float) -> cq.Wire:
        x, y = width / 2 - inset, depth / 2 - inset
        sharp = wire([(x, y), (-x, y), (-x, -y), (x, -y)], z)
        return sharp.fillet2D(corner - inset, sharp.Vertices())

    return loft([ring(inset, z) for inset, z in profile])


def _reversed(boundary: cq.Wire) -> cq.Wire:
    return cq.Wire(TopoDS.Wire(boundary.wrapped.Reversed()))


def _flat_face(z: float, up: bool, rings: Sequence[cq.Wire]) -> cq.Face:
    outer, *holes = rings
    plane = gp_Pln(gp_Pnt(0, 0, z), gp_Dir(0, 0, 1 if up else -1))
    face = BRepBuilderAPI_MakeFace(plane, outer.wrapped, False)
    for hole in holes:
        face.Add(hole.wrapped)
    return cq.Face(face.Face())


def _rings(polygon: shapely.Polygon, z: float, up: bool) -> list[cq.Wire]:
    """Return the outer wire, anticlockwise about the face's normal, and then those of the holes."""
    oriented = shapely.orient_polygons(polygon, exterior_cw=not up)
    return [wire(ring.coords[:-1], z) for ring in (oriented.exterior, *oriented.interiors)]


def _extruded(face: cq.Face, height: float) -> cq.Solid:
    return cq.Solid(BRepPrimAPI_MakePrism(face.wrapped, gp_Vec(0, 0, height)).Shape())


def prisms(shape: Shape, z: float, height: float) -> list[cq.Solid]:
    """Return each polygon of the shape, extruded upwards from `z`."""
    faces = (_flat_face(z, True, _rings(piece, z, True)) for piece in outlines.polygons(shape))
    return [_extruded(face, height) for face in faces]


def prism(shape: Shape, z: float, height: float) -> cq.Solid:
    """Return the shape extruded upwards from `z`. Raises `ValueError` unless it is one polygon."""
    (solid,) = prisms(shape, z, height)
    return solid


def _horizontal_faces(faces: Iterable[cq.Face], z: float) -> list[cq.Face]:
    def is_horizontal(face: cq.Face) -> bool:
        box = face.BoundingBox()
        return abs(box.zmin - z) < 1e-3 and abs(box.zmax - z) < 1e-3

    return [face for face in faces if face.geomType() == "PLANE" and is_horizontal(face)]


class Relief:
    """Engraves and embosses the horizontal faces of a solid.

    Each shape must lie wholly inside the largest face at its height, and clear of other shapes.
    That lets the walls be stitched straight in, many times faster than a boolean operation, and
    leaves every other face the very same object, so that it is meshed only once.
    """

    def __init__(self, solid: cq.Solid) -> None:
        self._faces = solid.Faces()
        self._added: list[cq.Face] = []

    def _face_at(self, z: float) -> tuple[cq.Face, bool]:
        """Return the largest horizontal face at `z`, and whether it faces up."""
        host = max(_horizontal_faces(self._faces, z), key=cq.Face.Area)
        return host, host.normalAt().z > 0

    def _cut_openings(self, host: cq.Face, openings: Iterable[cq.Wire]) -> None:
        pierced = BRepBuilderAPI_MakeFace(host.wrapped)
        for opening in openings:
            pierced.Add(opening.wrapped)
        self._faces = [cq.Face(pierced.Face()) if face is host else face for face in self._faces]

    def _stitch(self, tool: cq.Solid, opening_face: cq.Face, recessed: bool) -> None:
        walls = [face for face in tool.Faces() if not face.isSame(opening_face)]
        self._added += [cq.Face(face.wrapped.Reversed()) if recessed else face for face in walls]

    def emboss(self, shape: Shape, z: float, height: float) -> "Relief":
        host, up = self._face_at(z)
        openings: list[cq.Wire] = []
        counters: list[tuple[shapely.Polygon, list[cq.Wire]]] = []
        # The largest first, since a shape may stand inside another's counter, as in a ©.
        for piece in sorted(outlines.polygons(shape), key=lambda piece: -piece.envelope.area):
            outer, *holes = rings = _rings(piece, z, up)
            opening_face = _flat_face(z, up, rings)
            tool = _extruded(opening_face, height if up else -height)
            self._stitch(tool, opening_face, recessed=height < 0)
            around = [inner for area, inner in counters if area.contains(piece)]
            (around[-1] if around else openings).append(_reversed(outer))
            for ring, hole in zip(piece.interiors, holes, strict=True):
                counters.append((shapely.Polygon(ring), [_reversed(hole)]))
        self._added += [_flat_face(z, up, rings) for _, rings in counters]
        self._cut_openings(host, openings)
        return self

    def engrave(self, shape: Shape, z: float, depth: float) -> "Relief":
        return self.emboss(shape, z, -depth)

    def add_pockets(self, tool: cq.Solid, z: float, places: Sequence[cq.Location]) -> "Relief":
        """Subtract copies of `tool`, whose top lies at z = 0, from the upward face at `z`."""
        (top,) = _horizontal_faces(tool.Faces(), 0)
        for place in places:
            self._stitch(tool.moved(place), top.moved(place), recessed=True)
        openings = [_reversed(top.moved(place).Wires()[0]) for place in places]
        self._cut_openings(self._face_at(z)[0], openings)
        return self

    def solid(self) -> cq.Solid:
        builder, shell, solid = BRep_Builder(), TopoDS_Shell(), TopoDS_Solid()
        builder.MakeShell(shell)
        for face in (*self._faces, *self._added):
            builder.Add(shell, face.wrapped)
        shell.Closed(True)
        builder.MakeSolid(solid)
        builder.Add(solid, shell)
        return cq.Solid(solid)
