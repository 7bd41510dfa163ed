"""What a run must not lose: the user's edits to settings and inputs, and what it replaces."""

import contextlib
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path, PurePosixPath

from parts.formats.stl import stl_bytes
from parts.formats.stored import read_bytes
from parts.kit.jobs.job import Job
from parts.kit.meshes import Shapes
from parts.kit.render import with_record
from parts.mesh.fingerprint import Fingerprint
from parts.settings.config import config_text
from parts.settings.input_keys import files_in, value_at, with_entries
from parts.settings.merging import differing, settings_from
from parts.slicing.own_profile import without_private_lines
from parts.storage.manifest import Manifest, listed_files
from parts.storage.paths import EARLIER_FOLDER, INPUTS_FOLDER
from rules_engine.errors import InputError
from rules_engine.files.backups import numbered_name
from rules_engine.files.checksums import checksum
from rules_engine.files.paths import same_file


def changed_parts(job: Job, shapes: Shapes) -> set[str]:
    """The ids of the parts whose meshes are not the stored ones."""
    earlier = job.stored or job.source

    def is_same(name: str, body: str | None) -> bool:
        mesh, listed = shapes.meshes[name, body], earlier.manifest.parts.get(name)
        if old := earlier.mesh((name, body)):
            return old.digest == mesh.digest
        return bool(body or (listed and listed.fingerprint.matches(Fingerprint.of(mesh))))

    new = shapes.built if earlier is job.source else shapes.meshes
    return {name for name, body in new if not is_same(name, body)}


def with_edited_record(
    job: Job, manifest: Manifest, *, may_wait: bool
) -> tuple[Manifest, dict[str, bytes]]:
    """As `with_record`, but an edited settings file or input stays as the user wrote it.

    With `may_wait`, so does an edit that this run did not apply, for the next run to find.
    """
    stored, name = job.stored, job.stored.settings_file
    manifest, files = with_record(job, manifest, name)
    theirs = [
        it.path
        for key, it in job.inputs.items()
        if same_file(Path(value_at(job.settings.values, key)), stored.folder / it.path)
    ]
    edited = None
    # A run that does not start from the file must get past a broken one.
    with contextlib.suppress(InputError):
        edited = settings_from(stored.edited_settings) if stored.edited_settings else None
    if edited:
        if not differing(edited, job.settings) and len(theirs) == len(job.inputs):
            theirs.append(name)
        elif may_wait:
            del files[name]
            manifest = replace(
                manifest, files={**manifest.files, name: stored.manifest.files[name]}
            )
    adopted = {it: data for it in theirs if (data := read_bytes(stored.folder / it)) != files[it]}
    listed = {**manifest.files, **listed_files(adopted)}
    waiting = [name] if name not in files and name in stored.manifest.adopted else []
    return replace(manifest, files=listed, adopted=(*adopted, *waiting)), files | adopted


def replaced_files(job: Job, manifest: Manifest, changed: Collection[str]) -> dict[str, bytes]:
    """The shapes, G-code, inputs and settings that leave the kit, by the path that keeps them."""
    stored, earlier, kept = job.stored, job.stored.manifest, {}

    def keep(path: str, data: bytes, folder: str = EARLIER_FOLDER) -> str:
        name = numbered_name(stored.folder / folder / PurePosixPath(path).name, checksum(data))
        kept[path := name.relative_to(stored.folder).as_posix()] = data
        return path

    for name, part in earlier.parts.items():
        if (name in changed or name not in manifest.parts) and (mesh := stored.mesh((name, None))):
            keep(f"{name}.stl", stored.read(part.stl) or stl_bytes(mesh, name))
    stls = {part.stl for part in earlier.parts.values()}
    staying = {entry.sha256 for entry in manifest.files.values()}
    staying |= {entry.sha256 for path, entry in earlier.files.items() if path in stls}
    # A coloured plate is the only place that holds its bodies.
    colored = {name for plate in manifest.multi_material for name in plate.parts} - {*changed}
    records = [it.file for it in earlier.multi_material if not colored.issuperset(it.parts)]
    records += [path for path in earlier.files if path.startswith(f"{INPUTS_FOLDER}/")]
    records += [path for spare in earlier.spares for path in spare.files if path.endswith(".stl")]
    records += [path for path, it in earlier.gcode.items() if manifest.gcode.get(path) is not it]
    for path in records:
        if (data := stored.read(path)) and checksum(data) not in staying:
            keep(path, without_private_lines(data) if path in earlier.gcode else data)
    if stored and job.changed and (job.request.reset or job.request.config):
        inputs = {name: value_at(earlier.settings, name) for name in earlier.inputs}
        paths = {n: keep(it, data) for n, it in inputs.items() if it and (data := stored.read(it))}
        values = job.before.to_save
        values = with_entries(values, dict.fromkeys(files_in(values)) | paths)
        text = config_text({name: it for name, it in values.items() if it is not None})
        keep("settings-earlier.toml", text.encode(errors="replace"), ".")
    return kept
