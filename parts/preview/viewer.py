"""`preview.html`, and the data for the 3D viewer that it shares with the customiser.

The viewer is our own because trimesh's cannot change its scene and keep its camera.
"""

import base64
import html
import json
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from parts import guide
from parts.mesh.mesh import Mesh
from parts.planning.plan import KitPlan
from parts.preview.tabs import tabs
from rules_engine.games import GAMES
from rules_engine.sheets.locale import Locale, sheets_of
from rules_engine.sheets.options import SheetOptions

WEB_FOLDER = Path(__file__).parent / "web"
TEXT_FOLDER = Path(__file__).parent / "text"


def _packed(mesh: Mesh) -> bytes:
    """The count of vertices, their coordinates, then the triangles' indices; little-endian."""
    index = "<u2" if len(mesh.vertices) <= 0xFFFF else "<u4"
    arrays = (
        np.array(len(mesh.vertices), "<u4"),
        mesh.vertices.astype("<f4"),
        mesh.faces.astype(index),
    )
    return b"".join(array.tobytes() for array in arrays)


def kit_locale(plan: KitPlan, lang: str) -> Locale:
    rules = sheets_of(GAMES[plan.settings.game]).text_folder
    folders = rules, TEXT_FOLDER, guide.TEXT_FOLDER, plan.design.text_folder
    return Locale.of(replace(plan.settings.sheet_options, lang=lang), *folders)


def viewer_words(lang: str) -> dict[str, str]:
    """What the viewer says before it has anything to show."""
    texts = Locale.of(SheetOptions(lang), TEXT_FOLDER).texts
    names = ("views", "picture", "hint", "reset", "no_webgl")
    return {name: texts.plain(f"viewer.{name}") for name in names}


def _encoded(meshes: Mapping[str, Mesh]) -> dict[str, str]:
    return {key: base64.b64encode(_packed(meshes[key])).decode() for key in sorted(meshes)}


def _with_props(plan: KitPlan, meshes: Mapping[str, Mesh]) -> dict[str, Mesh]:
    return {**meshes, **{prop.key: prop.mesh for prop in plan.contents}}


def viewer_data(plan: KitPlan, meshes: Mapping[str, Mesh], lang: str) -> dict[str, Any]:
    """For the customiser, which may have loaded some of the meshes before."""
    return {
        "tabs": tabs(plan, kit_locale(plan, lang)),
        "meshes": _encoded(_with_props(plan, meshes)),
    }


def stored_viewer_data(
    plan: KitPlan, meshes: Mapping[str, Mesh], lang: str, loaded: Collection[str] = ()
) -> dict[str, Any]:
    """Meshes are named by their content, since a stored part may differ from its recipe's."""
    every, used = _with_props(plan, meshes), {}
    shown = tabs(plan, kit_locale(plan, lang))
    for entry in (entry for tab in shown for view in tab["views"] for entry in view["objects"]):
        mesh = every[entry["mesh"]]
        entry["mesh"], used[mesh.digest] = mesh.digest, mesh
    return {"tabs": shown, "meshes": _encoded({it: used[it] for it in used if it not in loaded})}


def viewer_script() -> str:
    """One script, since a page that is opened from a file can import none."""
    names = ("drawing.js", "camera.js", "viewer.js")
    return "\n".join((WEB_FOLDER / name).read_text("utf-8") for name in names)


def viewer_page(plan: KitPlan, meshes: Mapping[str, Mesh]) -> bytes:
    lang = plan.settings.lang
    data = stored_viewer_data(plan, meshes, lang) | {"words": viewer_words(lang)}
    title = kit_locale(plan, lang).texts.plain("viewer.title", game=plan.settings.title)
    page = Template((WEB_FOLDER / "preview.html").read_text("utf-8")).substitute(
        lang=lang,
        title=html.escape(title),
        # Escaping "<" keeps a user's colour name from closing the script element.
        data=json.dumps(data).replace("<", "\\u003c"),
        script=viewer_script(),
        style=(WEB_FOLDER / "viewer.css").read_text("utf-8"),
    )
    return page.encode()
