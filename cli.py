"""The commands: each parses its arguments, calls one function and prints.

Imports wait inside the commands, so that `--help` and `plouf setup` start at once.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from parts.setting_types import Switch
from parts.settings import SETTINGS, overlay, read_values
from rules_engine.errors import KitError

Function = TypeVar("Function", bound=Callable[..., Any])

CONTEXT = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
ANY_PATH = click.Path(path_type=Path, readable=False)
version_option = click.version_option(package_name="plouf-party")
json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Processes to use. [default: all cores]",
)
config_option = click.option(
    "--config", type=ANY_PATH, metavar="FILE", help="A TOML file of settings; flags win over it."
)


class Command(click.Command):
    """Turns the project's errors into a message and an exit code."""

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            # A console that lacks a character should show a stand-in, not a traceback.
            if hasattr(stream, "reconfigure"):
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except KitError as error:
            for line in str(error).splitlines():
                click.echo(f"error: {line}", err=True)
            ctx.exit(error.exit_code)


def setting_options(*names: str) -> Callable[[Function], Function]:
    """A flag for each of these settings. One that is not typed arrives as None or ()."""

    def decorate(function: Function) -> Function:
        for setting in reversed([SETTINGS[name] for name in names]):
            flags = dict.fromkeys([setting.key, setting.key.replace("color", "colour")])
            if isinstance(setting.type, Switch):
                switch = f"--{setting.key}/--no-{setting.key}"
                function = click.option(switch, default=None, help=setting.help)(function)
                continue
            default = setting.default
            shown = ", ".join(default) if isinstance(default, tuple) else default
            facts = [setting.type.allowed, *([f"default: {shown}"] if shown else [])]
            function = click.option(
                *(f"--{flag}" for flag in flags),
                setting.name,
                metavar=setting.type.metavar,
                multiple=setting.repeatable,
                help=f"{setting.help}{' Repeatable.' * setting.repeatable} [{'; '.join(facts)}]",
            )(function)
        return function

    return decorate


def named_settings(config: Path | None, flags: dict[str, Any]) -> dict[str, Any]:
    """The checked settings that the user named, in a file or with flags."""
    from parts.config import read_config

    typed = {name: value for name, value in flags.items() if value not in (None, ())}
    return overlay(read_config(config), read_values(typed))


@click.command("generate-parts", cls=Command, context_settings=CONTEXT)
@click.option(
    "--color",
    "--colour",
    "colors",
    multiple=True,
    metavar="NAME",
    help="Only this filament: a colour, or neutral for coins, board and lid. Repeatable.",
)
@click.option("--part", "parts", multiple=True, metavar="ID", help="Only this part. Repeatable.")
@click.option(
    "--output", "-o", type=ANY_PATH, metavar="DIR", help="The kit's folder. [default: output/GAME]"
)
@setting_options(*SETTINGS)
@config_option
@click.option("--fit-test", is_flag=True, help="Only the piece that finds the right --clearance.")
@click.option("--estimate", is_flag=True, help="Slice with PrusaSlicer; report grams and time.")
@click.option("--no-cache", is_flag=True, help="Build everything afresh, and store nothing.")
@jobs_option
@json_option
@version_option
def generate_parts(
    colors: tuple[str, ...],
    parts: tuple[str, ...],
    output: Path | None,
    config: Path | None,
    fit_test: bool,
    estimate: bool,
    no_cache: bool,
    jobs: int | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Write a game's printable parts, sorted by filament, with its rules and a print guide.

    \b
    Examples:
      generate-parts                          the whole kit, into output/plouf
      generate-parts --color red              only what prints in red
      generate-parts --part swimmer-blue-2    replace a lost piece
      generate-parts --printer prusa-mk4 --lid-text "Zoé's pool" --lang fr
    """
    from parts.build import Request, build_kit
    from parts.report import as_data, print_summary, progress

    named = named_settings(config, flags)
    request = Request(named, output, colors, parts, fit_test, use_cache=not no_cache, jobs=jobs)
    with progress() as on_step:
        result = build_kit(request, on_step, estimate=estimate)
    if as_json:
        click.echo(json.dumps(as_data(result)))
    else:
        print_summary(result)
