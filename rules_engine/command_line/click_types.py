"""Click types for every command: path arguments, error messages and exit codes."""

import os
import sys
from typing import Any

import click

from rules_engine.base import input_notes
from rules_engine.base.names import printable
from rules_engine.command_line.streams import guarded_output
from rules_engine.errors import KitError
from rules_engine.files.paths import at_home

_OPTIONS = "Options"


class AnyPath(click.Path):
    """A path with `~` expanded. Not every shell does that, and none in `--deck=~/deck.csv`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return at_home(value)


def _print_note(text: str) -> None:
    click.echo(printable(f"note: {text}"), err=True)


class Program(click.Command):
    """Turns errors into a message and an exit code, even those of printing `--help`."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        # Workers would otherwise import a `parts.py` of the user's from the current folder.
        os.environ["PYTHONSAFEPATH"] = "1"
        try:
            with guarded_output(), input_notes.shown_by(_print_note):
                # On Windows, click would expand the `*`, `$` and `%` of a lid's text too.
                options["windows_expand_args"] = isinstance(self, click.Group)
                return super().main(*arguments, **options)
        except KitError as error:
            for line in str(error).split("\n"):
                # An indented line is a command to copy.
                click.echo(printable(line if line.startswith("  ") else f"error: {line}"), err=True)
            sys.exit(error.exit_code)


class Group(Program, click.Group):
    pass


class Option(click.Option):
    """An option that `--help` lists under a heading."""

    def __init__(self, *arguments: Any, heading: str = _OPTIONS, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.heading = heading


class Command(Program):
    """Exits with the code that its function returns."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for param in self.get_params(ctx):
            if record := param.get_help_record(ctx):
                sections.setdefault(getattr(param, "heading", _OPTIONS), []).append(record)
        for heading, records in sections.items():
            with formatter.section(heading):
                formatter.write_dl(records, col_max=24)

    def invoke(self, ctx: click.Context) -> Any:
        ctx.exit(super().invoke(ctx) or 0)
