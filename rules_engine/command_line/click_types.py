"""Click types for every command: path arguments, error messages and exit codes."""

import os
import sys
from typing import Any

import click

from rules_engine.base.names import printable
from rules_engine.command_line.streams import guarded_output
from rules_engine.errors import KitError
from rules_engine.files.paths import at_home


class AnyPath(click.Path):
    """A path with `~` expanded. Not every shell does that, and none in `--deck=~/deck.csv`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return at_home(value)


class Program(click.Command):
    """Turns errors into a message and an exit code, even those of printing `--help`."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        # Workers would otherwise import a `parts.py` of the user's from the current folder.
        os.environ["PYTHONSAFEPATH"] = "1"
        try:
            with guarded_output():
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


class Command(Program):
    """Exits with the code that its function returns."""

    def invoke(self, ctx: click.Context) -> Any:
        ctx.exit(super().invoke(ctx) or 0)
