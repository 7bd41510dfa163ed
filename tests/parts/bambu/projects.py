"""A kit's Bambu Studio project, and the print list that it was made from."""

import json
import re
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

from parts.formats.archive import zipped
from parts.formats.bambu_project import project_bytes
from parts.kit.jobs.request import Request
from parts.kit.run import build_kit
from parts.preview.picture import blank
from parts.settings.registry import read_values
from parts.settings.shared import Settings

MODEL_SETTINGS = "Metadata/model_settings.config"
PROJECT_SETTINGS = "Metadata/project_settings.config"


@dataclass(frozen=True)
class Project:
    file: Path
    #: In the project's order.
    plates: list
    #: By recipe.
    meshes: dict
    settings: Settings

    def number_of(self, part):
        """The number of the plate that holds this part, from 1."""
        return next(n for n, plate in enumerate(self.plates, 1) if part in plate.part_ids)

    def stored(self, name):
        with zipfile.ZipFile(self.file) as package:
            return package.read(name)

    def _with_file(self, name, content):
        with zipfile.ZipFile(self.file) as package:
            files = {each: package.read(each) for each in package.namelist()}
        copy = self.file.with_name("changed.3mf")
        copy.write_bytes(zipped(files | {name: content}))
        return replace(self, file=copy)

    def with_settings(self, **changes):
        """A copy with other values in its project settings."""
        changed = json.loads(self.stored(PROJECT_SETTINGS)) | changes
        return self._with_file(PROJECT_SETTINGS, json.dumps(changed))

    def without_object_setting(self, prefix):
        """A copy whose objects have no setting that starts like this."""
        config = self.stored(MODEL_SETTINGS).decode()
        return self._with_file(MODEL_SETTINGS, re.sub(f'<metadata key="{prefix}[^>]*>', "", config))


def written(folder, plates, meshes, settings, names=None):
    names = names or [Path(plate.file).stem for plate in plates]
    pictures = [blank((8, 8))] * len(plates)
    file = folder / "kit.3mf"
    file.write_bytes(project_bytes(plates, names, pictures, meshes, settings))
    return Project(file, plates, meshes, settings)


def kit_project(folder, colors=(), **settings):
    """The `kit.3mf` of a real run."""
    result = build_kit(Request(read_values(settings), folder / "kit", colors))
    file, kit = folder / "kit" / result.manifest.project, result.parts
    return Project(file, list(kit.plan.plates), kit.meshes, kit.plan.settings)
