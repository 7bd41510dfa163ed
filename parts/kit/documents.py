"""The files to read: the game's sheets, the previews, the print guide and the settings."""

from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import replace

from parts.guide.facts import Gift
from parts.kit.build import Built
from parts.kit.gcode import Gcode
from parts.kit.print_guide import guide_facts, print_guide_pdf
from parts.kit.run_plan import RunPlan
from parts.kit.settings_file import settings_bytes
from parts.preview.stills import Stills
from parts.preview.viewer import viewer_page
from parts.storage.paths import FIT_TEST_FOLDER, files_to_print, in_folder
from parts.storage.write_plan import KitFiles
from parts.workshop.workshop import Workshop


def start_sheets(run: RunPlan, workshop: Workshop) -> Future[Mapping[str, bytes]]:
    """The sheets need no mesh, so they are typeset while CadQuery loads."""
    kit = run.kit
    is_due = kit.has_game_parts and not run.stale_sheets
    return workshop.threads.submit(lambda: kit.design.sheets(kit.settings) if is_due else {})


def _fit_test_files(run: RunPlan, files: KitFiles, gift: Gift | None) -> tuple[str, ...]:
    if not (gift or run.kit.is_whole):
        return ()
    plan = run.kit.fit_test
    paths = [
        in_folder(FIT_TEST_FOLDER, path) for p in plan.plates for path in files_to_print(plan, p)
    ]
    return tuple(path for path in paths if path in files)


def add_documents(
    files: KitFiles,
    run: RunPlan,
    built: Built,
    stills: Stills,
    workshop: Workshop,
    *,
    sheets: Future[Mapping[str, bytes]],
    gcode: Mapping[str, Gcode],
    settings_file: str,
    input_paths: Mapping[str, str | None],
    gift: Gift | None = None,
) -> None:
    """`input_paths` replace the paths of the user's files in the settings file."""
    kit = run.kit
    files.made[settings_file] = settings_bytes(kit.settings, input_paths)
    if not kit.has_game_parts:
        return
    picture = workshop.threads.submit(stills.preview)
    page = workshop.threads.submit(viewer_page, kit, built.meshes)
    facts = replace(
        guide_facts(kit, built.meshes, stills, gcode, workshop),
        gift=gift,
        fit_test=_fit_test_files(run, files, gift),
        settings_file=settings_file,
    )
    files.made["print-guide.pdf"] = print_guide_pdf(kit.settings, facts)
    files.made |= {
        **sheets.result(),
        "preview.png": picture.result(),
        "preview.html": page.result(),
    }
    files.kept |= run.stale_sheets & run.base.manifest.files.keys()
