"""Running the real slicers and validators."""

import hashlib
import os
import re
import subprocess
import tempfile
from pathlib import Path

import pytest
from filelock import FileLock

from parts.slicing.profile import ini_text, reference_entries
from tests.support import program

AUTOMATIC_SUPPORT = (
    "--support-material",
    "--support-material-auto",
    "--support-material-threshold=40",
)


def _output(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, (done.stdout + done.stderr)[-600:]
    return done.stdout


def prusa_gcode(model, kit, scratch, *options):
    """A 3MF plate is sliced where it lies; an STL is put in the middle of the bed.

    Kits share plates, and tests share kits, so each result is kept until the run ends.
    """
    profile = ini_text(reference_entries(kit.settings.print_bed, kit.settings.limits))
    key = hashlib.sha256(model.read_bytes() + repr((profile, options)).encode()).hexdigest()
    gcode = Path(os.environ["PLOUF_CACHE_DIR"]).with_name("sliced") / f"{key}.gcode"
    gcode.parent.mkdir(exist_ok=True)
    with FileLock(gcode.with_suffix(".lock")):
        if not gcode.exists():
            (scratch / "profile.ini").write_text(profile)
            where = ["--dont-arrange"] if model.suffix == ".3mf" else []
            flags = ["-g", "--load", scratch / "profile.ini", *where, *options, "-o", gcode]
            _output(program("prusa-slicer"), *flags, model)
    assert gcode.exists(), f"{model} was not sliced"
    return gcode.read_text()


def gcode_with_profile(model, profile, scratch, *options, slicer="prusa-slicer"):
    gcode = scratch / "own.gcode"
    _output(program(slicer), "-g", "--load", profile, *options, "-o", gcode, model)
    return gcode.read_text()


def needs_no_support(model, kit, scratch):
    gcode = prusa_gcode(model, kit, scratch, *AUTOMATIC_SUPPORT)
    assert "; support_material = 1" in gcode
    assert ";TYPE:Support" not in gcode, model
    return gcode


def plate_gcode(kit, plate):
    """With automatic supports on, of which it gets none."""
    with tempfile.TemporaryDirectory() as scratch:
        return needs_no_support(kit.folder / plate["file"], kit, Path(scratch))


def prusa_repairs_nothing(model, objects):
    report = _output(program("prusa-slicer"), "--info", model)
    assert report.count("manifold = yes") == report.count("number_of_parts =  1\n") == objects
    assert not re.search("open_edges|edges_fixed|degenerate|_removed|_reversed|backwards", report)


def admesh_fixes_nothing(model):
    report = _output(program("admesh"), model)
    counts = dict(re.findall(r"^(\w[\w ]*?) *: +(\d+)\b", report, re.MULTILINE))
    repairs = ("Degenerate facets", "Edges fixed", "Facets removed", "Facets added")
    repairs += ("Facets reversed", "Backwards edges", "Normals fixed", "Total disconnected facets")
    assert counts["Number of parts"] == "1" and {counts[name] for name in repairs} == {"0"}, report


def cura_definitions():
    definitions = Path(os.environ.get("CURA_DEFINITIONS", "/usr/share/cura/resources/definitions"))
    if not definitions.is_dir():
        pytest.skip("Cura's printer definitions are not installed; set CURA_DEFINITIONS")
    return definitions


def cura_gcode(model, scratch, **changes):
    """In the middle of a 180 mm bed."""
    engine, gcode = program("CuraEngine"), scratch / "cura.gcode"
    definitions = cura_definitions()
    settings = {"machine_width": 180, "machine_depth": 180, "center_object": "true"}
    settings |= {"layer_height": 0.2, "layer_height_0": 0.2, "adhesion_type": "none"}
    # Cura's front end works these out; the engine alone has no value for them.
    settings |= {"roofing_layer_count": 0, "infill_line_distance": 8} | changes
    flags = [word for key, value in settings.items() for word in ("-s", f"{key}={value}")]
    printer, extruder = (definitions / f"fdm{name}.def.json" for name in ("printer", "extruder"))
    _output(engine, "slice", "-j", printer, *flags, "-e0", "-j", extruder, "-l", model, "-o", gcode)
    return gcode.read_text()


def cura_layers(model, scratch):
    """How many layers CuraEngine fills with walls."""
    return sum(";TYPE:WALL-OUTER" in layer for layer in cura_gcode(model, scratch).split(";LAYER:"))


def lib3mf_finds_nothing_wrong(path):
    """Returns the model, for further questions."""
    try:
        import lib3mf
    except ImportError:
        import py_lib3mf as lib3mf
    model = lib3mf.get_wrapper().CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(path))
    assert reader.GetWarningCount() == 0
    meshes = model.GetMeshObjects()
    assert meshes.Count() > 0
    while meshes.MoveNext():
        assert meshes.GetCurrentMeshObject().IsManifoldAndOriented()
    return model
