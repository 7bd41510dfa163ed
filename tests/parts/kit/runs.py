"""Running the command as a user does, and kits that an earlier model made."""

import contextlib
import json
import re
import shlex

import pytest
from click.testing import CliRunner

import cli
from parts.building.builder import Builder
from parts.kit import render
from parts.mesh.mesh import Mesh
from tests.parts.kits import build
from tests.rules_engine.sheets.poppler import Pdf


def _invoke(flags, cwd):
    with contextlib.chdir(cwd):
        done = CliRunner().invoke(cli.generate_parts, [*map(str, flags), "--json", "--jobs", "1"])
    assert done.exception is None or isinstance(done.exception, SystemExit), done.exception
    return done


def generate(*flags, cwd):
    """The exit code, and the run's notes or its error."""
    done = _invoke(flags, cwd)
    text = done.stderr if done.exit_code else "\n".join(json.loads(done.stdout)["notes"])
    return done.exit_code, text


def report(*flags, cwd):
    """What a run that succeeds prints with `--json`."""
    done = _invoke(flags, cwd)
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)


def succeeds(*flags, cwd):
    return "\n".join(report(*flags, cwd=cwd)["notes"])


def commands_in(text):
    """The flags of each command that stands on a line of its own."""
    return [shlex.split(line) for line in re.findall(r"(?m)^ +generate-parts (.*)$", text)]


def guide_text(folder):
    return " ".join(Pdf((folder / "print-guide.pdf").read_bytes()).text.split())


def guide_commands(folder):
    """The flags of each run in the guide. Each has one value last, or is the fit test's."""
    found = re.findall(
        r"generate-parts (--fit-test|--card-thickness \S+|--(?!serve).*? \d\.\d+)",
        guide_text(folder),
    )
    return list(map(shlex.split, found))


def earlier_release(folder, changed=("swimmer", "team_coin"), **options):
    """A kit from other code, whose models with these names were 2% flatter."""
    real = Builder.meshes

    def meshes(builder, recipes, *more):
        recipes = list(recipes)
        made = real(builder, recipes, *more)
        for key in {recipe.key for recipe in recipes if recipe.function in changed}:
            made[key] = Mesh.indexed(made[key].corners * (1, 1, 0.98))
        return made

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Builder, "meshes", meshes)
        patch.setattr(render, "build_hash", lambda: "an earlier release")
        return build(folder, **options)
