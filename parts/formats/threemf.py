"""3MF plates.

Written here and not with lib3mf, which gives objects random UUIDs, has no wheel for Linux on ARM
and takes a Python call for each vertex. The tests read every file with its strict reader.

Each slicer reads extruders and per-object settings from a different place. For PrusaSlicer, bodies
are triangle ranges of one mesh, with settings in `Slic3r_PE_model.config`. For the others they are
components: Bambu Studio and OrcaSlicer read `model_settings.config` (in `bbs_3mf.cpp`), and Cura
reads `cura:` metadata in the model.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from xml.sax.saxutils import escape, quoteattr

import numpy as np

from parts.formats.archive import zipped
from parts.mesh.mesh import Floats, Mesh
from parts.planning.part import Body, SlicerOverrides
from parts.planning.plates import Placed, Plate
from rules_engine.base.palette import Palette

XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_OPC = "http://schemas.openxmlformats.org/package/2006"
_CORE = "http://schemas.microsoft.com/3dmanufacturing"
_CONTENT_TYPES = f"""{XML}<Types xmlns="{_OPC}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
<Default Extension="png" ContentType="image/png"/>
<Default Extension="config" ContentType="application/xml"/>
<Default Extension="xml" ContentType="application/xml"/>
</Types>"""
_RELATIONSHIPS = f"""{XML}<Relationships xmlns="{_OPC}/relationships">
<Relationship Id="model" Target="/3D/3dmodel.model" Type="{_CORE}/2013/01/3dmodel"/>
<Relationship Id="thumbnail" Target="/Metadata/thumbnail.png" \
Type="{_OPC}/relationships/metadata/thumbnail"/>
</Relationships>"""
_NAMESPACES = {
    "prusa": ' xmlns:slic3rpe="http://schemas.slic3r.org/3mf/2017/06"',
    "cura": ' xmlns:cura="http://software.ultimaker.com/xml/cura/3mf/2015/10"',
}
_MATERIALS_ID = 1
#: A colour change goes to the next layer up, so rounding must not lift it over its own.
BELOW_A_LAYER = 0.001
#: Each slicer's keys and values for each field of `SlicerOverrides`; `{}` is the field's value.
_BAMBU_KEYS = {
    "rear_seam": {"seam_position": "back"},
    "bottom_layers": {"bottom_shell_layers": "{}"},
    "bottom_thickness": {"bottom_shell_thickness": "{}"},
    "top_layers": {"top_shell_layers": "{}"},
    "top_thickness": {"top_shell_thickness": "{}"},
    "solid_width": {"internal_solid_infill_line_width": "{}"},
    "top_width": {"top_surface_line_width": "{}"},
    "smallest_sparse_area": {"minimum_sparse_infill_area": "{}"},
    "lightning_infill": {"sparse_infill_pattern": "lightning"},
    "arachne_walls": {"wall_generator": "arachne"},
    "thin_bridges": {"thick_bridges": "0"},
}
_OVERRIDE_KEYS: Mapping[str, Mapping[str, Mapping[str, str]]] = {
    "prusa": {
        "rear_seam": {"seam_position": "rear"},
        "bottom_layers": {"bottom_solid_layers": "{}"},
        "bottom_thickness": {"bottom_solid_min_thickness": "{}"},
        "top_layers": {"top_solid_layers": "{}"},
        "top_thickness": {"top_solid_min_thickness": "{}"},
        "solid_width": {"solid_infill_extrusion_width": "{}"},
        "top_width": {"top_infill_extrusion_width": "{}"},
        "smallest_sparse_area": {"solid_infill_below_area": "{}"},
        "lightning_infill": {"fill_pattern": "lightning"},
        "thin_bridges": {"thick_bridges": "0"},
        # Here and in Cura, these are the default.
        "arachne_walls": {},
    },
    "bambu": _BAMBU_KEYS,
    "orca": _BAMBU_KEYS,
    "cura": {
        "rear_seam": {"z_seam_type": "back", "z_seam_position": "back", "z_seam_relative": "True"},
        "bottom_layers": {"bottom_layers": "{}", "initial_bottom_layers": "{}"},
        # Cura ignores a thickness once it has a number of layers.
        "bottom_thickness": {},
        "top_layers": {"top_layers": "{}"},
        "top_thickness": {},
        "solid_width": {"skin_line_width": "{}"},
        "top_width": {},
        "smallest_sparse_area": {"min_infill_area": "{}"},
        "lightning_infill": {"infill_pattern": "lightning"},
        "thin_bridges": {},
        "arachne_walls": {},
    },
}


def _object_settings(overrides: SlicerOverrides, slicer: str) -> dict[str, str]:
    return {
        key: template.format(value)
        for name, value in asdict(overrides).items()
        if value
        for key, template in _OVERRIDE_KEYS[slicer][name].items()
    }


def _mesh_xml(meshes: Sequence[Mesh], materials: Sequence[int] = ()) -> str:
    """One mesh of them all; with `materials`, each one's triangles name their own."""
    vertices = np.concatenate([mesh.vertices for mesh in meshes])
    points = '<vertex x="%.4f" y="%.4f" z="%.4f"/>\n' * len(vertices)
    triangles, start = [], 0
    for index, mesh in enumerate(meshes):
        material = f' pid="{_MATERIALS_ID}" p1="{materials[index]}"' if materials else ""
        pattern = f'<triangle v1="%d" v2="%d" v3="%d"{material}/>\n' * len(mesh.faces)
        triangles.append(pattern % tuple((mesh.faces + start).ravel().tolist()))
        start += len(mesh.vertices)
    return (
        f"<mesh><vertices>\n{points % tuple(vertices.ravel().tolist())}</vertices>"
        f"<triangles>\n{''.join(triangles)}</triangles></mesh>"
    )


def _transform(matrix: Floats) -> str:
    return " ".join(f"{value:.10g}" for value in matrix[:3].T.ravel())


def config_entry(key: str, value: object, scope: str = "") -> str:
    kind = f' type="{scope}"' if scope else ""
    return f'<metadata{kind} key="{key}" value={quoteattr(str(value))}/>'


class Package:
    """Gathers objects, and the side file from which a slicer learns their settings."""

    def __init__(self, filaments: Sequence[str], meshes: Mapping[str, Mesh], slicer: str) -> None:
        self._filaments, self._meshes, self._slicer = filaments, meshes, slicer
        self._objects: list[str] = []
        self._items: list[str] = []
        self.config: list[str] = []

    def add(self, entry: Placed, *, with_extruders: bool) -> int:
        """Return the object's id. Without extruders, it prints in whichever the user picks."""
        if len(entry.bodies) == 1:
            number = self._plain(entry, with_extruders)
        elif self._slicer == "prusa":
            number = self._as_ranges(entry)
        else:
            number = self._as_components(entry)
        self._items.append(f'<item objectid="{number}" transform="{_transform(entry.matrix)}"/>')
        return number

    def files(
        self, metadata: Mapping[str, str], palette: Palette, thumbnail: bytes
    ) -> dict[str, str | bytes]:
        materials = "".join(
            f'<base name={quoteattr(it.label or it.name)} displaycolor="{it.shade.upper()}"/>'
            for it in (palette[filament] for filament in self._filaments)
        )
        lines = [
            f'{XML}<model unit="millimeter" xml:lang="en-US" xmlns="{_CORE}/core/2015/02"'
            f"{_NAMESPACES.get(self._slicer, '') if self.config else ''}>",
            *(f'<metadata name="{key}">{escape(it)}</metadata>' for key, it in metadata.items()),
            f'<resources><basematerials id="{_MATERIALS_ID}">{materials}</basematerials>',
            *self._objects,
            "</resources><build>",
            *self._items,
            "</build></model>",
        ]
        files: dict[str, str | bytes] = {
            "[Content_Types].xml": _CONTENT_TYPES,
            "_rels/.rels": _RELATIONSHIPS,
            "3D/3dmodel.model": "\n".join(lines),
            "Metadata/thumbnail.png": thumbnail,
        }
        if self.config and self._slicer != "cura":
            name = "Slic3r_PE_model" if self._slicer == "prusa" else "model_settings"
            files[f"Metadata/{name}.config"] = "\n".join(
                [f"{XML}<config>", *self.config, "</config>"]
            )
        return files

    def _material(self, body: Body) -> int:
        return self._filaments.index(body.filament)

    def _object(self, name: str, content: str, body: Body | None) -> int:
        number = _MATERIALS_ID + 1 + len(self._objects)
        material = f' pid="{_MATERIALS_ID}" pindex="{self._material(body)}"' if body else ""
        opening = f'<object id="{number}" type="model" name={quoteattr(name)}{material}>'
        self._objects.append(f"{opening}{content}</object>")
        return number

    def _settings(self, entry: Placed) -> dict[str, str]:
        return _object_settings(entry.part.overrides, self._slicer)

    def _open_config(self, number: int, entry: Placed, **more: object) -> None:
        scope = "object" if self._slicer == "prusa" else ""
        self.config.append(f'<object id="{number}">')
        for key, value in {"name": entry.part.id, **self._settings(entry), **more}.items():
            self.config.append(config_entry(key, value, scope))

    def _body(self, body: Body, settings: Mapping[str, object]) -> int:
        """Cura alone reads settings from the model itself."""
        content = _mesh_xml([self._meshes[body.recipe.key]])
        if self._slicer == "cura" and settings:
            lines = (f'<metadata name="cura:{k}">{v}</metadata>' for k, v in settings.items())
            content = f"<metadatagroup>{''.join(lines)}</metadatagroup>{content}"
        return self._object(body.name, content, body)

    def _plain(self, entry: Placed, with_extruder: bool) -> int:
        (body,) = entry.bodies
        slot, settings = self._material(body), self._settings(entry)
        number = self._body(body, {"extruder_nr": slot, **settings} if with_extruder else settings)
        if settings or with_extruder:
            # Bambu Studio ignores the extruder of an object's only body, so the object has it.
            self._open_config(number, entry, **({"extruder": slot + 1} if with_extruder else {}))
            # An object that the side file names is empty unless its body is named too.
            if self._slicer == "prusa":
                last = len(self._meshes[body.recipe.key].faces) - 1
                opening = f'<volume firstid="0" lastid="{last}">'
                self.config += [opening, config_entry("name", body.name, "volume"), "</volume>"]
            else:
                opening = f'<part id="{number}" subtype="normal_part">'
                self.config += [opening, config_entry("name", body.name), "</part>"]
            self.config.append("</object>")
        return number

    def _as_ranges(self, entry: Placed) -> int:
        """PrusaSlicer would drop each component to the bed, so it gets ranges of one mesh."""
        meshes = [self._meshes[body.recipe.key] for body in entry.bodies]
        content = _mesh_xml(meshes, [self._material(body) for body in entry.bodies])
        number = self._object(entry.part.id, content, entry.bodies[0])
        self._open_config(number, entry)
        first = 0
        for body, mesh in zip(entry.bodies, meshes, strict=True):
            self.config += [
                f'<volume firstid="{first}" lastid="{first + len(mesh.faces) - 1}">',
                config_entry("name", body.name, "volume"),
                config_entry("extruder", self._material(body) + 1, "volume"),
                "</volume>",
            ]
            first += len(mesh.faces)
        self.config.append("</object>")
        return number

    def _as_components(self, entry: Placed) -> int:
        children = [
            self._body(body, {"extruder_nr": self._material(body), **self._settings(entry)})
            for body in entry.bodies
        ]
        components = "".join(f'<component objectid="{child}"/>' for child in children)
        number = self._object(entry.part.id, f"<components>{components}</components>", None)
        self._open_config(number, entry, extruder=self._material(entry.bodies[0]) + 1)
        for body, child in zip(entry.bodies, children, strict=True):
            self.config += [
                f'<part id="{child}" subtype="normal_part">',
                config_entry("name", body.name),
                config_entry("extruder", self._material(body) + 1),
                "</part>",
            ]
        self.config.append("</object>")
        return number


def _color_changes(plate: Plate, palette: Palette, extruder: int) -> str:
    """PrusaSlicer's command line puts the profile's own command at the start of each layer."""
    codes = "".join(
        f'<code print_z="{swap.height - BELOW_A_LAYER:.4f}" type="0" extruder="{extruder}" '
        f'color="{palette[swap.filament].shade.upper()}" extra=""/>'
        for swap in plate.swaps
    )
    mode = '<mode value="SingleExtruder"/>'
    return f"{XML}<custom_gcodes_per_print_z>{codes}{mode}</custom_gcodes_per_print_z>"


def threemf_bytes(
    plate: Plate,
    meshes: Mapping[str, Mesh],
    palette: Palette,
    thumbnail: bytes,
    slicer: str,
    extruder: int = 1,
) -> bytes:
    """`slicer` chooses how extruders and overrides are written; a plate with neither suits all.

    `extruder` is the one whose filament the plate's swaps change.
    """
    package = Package(plate.slots or plate.filaments, meshes, slicer)
    for entry in plate.objects:
        package.add(entry, with_extruders=plate.multi_material or bool(plate.slots))
    metadata = {
        "Title": plate.file.split("/")[-1].removesuffix(".3mf"),
        "Application": "Plouf Party",
    }
    if slicer == "prusa" and (plate.multi_material or plate.slots):
        # Without it, an item's transform moves only the first of its volumes.
        metadata["slic3rpe:Version3mf"] = "1"
    files = package.files(metadata, palette, thumbnail)
    if slicer == "prusa" and plate.tower and plate.tower.corner:
        x, y = (edge + plate.tower.brim for edge in plate.tower.corner)
        files["Metadata/Prusa_Slicer_wipe_tower_information.xml"] = (
            f'{XML}<wipe_tower_information bed_idx="0" '
            f'position_x="{x:g}" position_y="{y:g}" rotation_deg="0"/>'
        )
    if plate.swaps:
        name = "Metadata/Prusa_Slicer_custom_gcode_per_print_z.xml"
        files[name] = _color_changes(plate, palette, plate.loaded[0][0] or extruder)
    return zipped(files)
