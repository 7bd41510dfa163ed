import json
import shlex
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.command_line.shell_quoting import shell_line

#: Each value, and how it is written so that both cmd and PowerShell pass it on.
ON_WINDOWS = {
    r"C:\kits\red": r"--flag C:\kits\red",
    "Zoé's pool & spa": '--flag "Zoé\'s pool & spa"',
    "red=#d81b60": '--flag "red=#d81b60"',
    "C:\\my kits\\": '--flag "C:\\my kits\\\\"',
    '12" pool': '--flag "12"" pool"',
    "": "--flag=",
    "$5 a dip": '--flag="$"5" "a" "dip',
    "100% fun": '--flag "100% fun"',
    r"C:\%PATH%\$x": r'--flag=C:"\%"PATH"%\$"x',
}


@pytest.mark.parametrize(("value", "written"), ON_WINDOWS.items())
def test_a_value_is_written_for_cmd_and_powershell(value, written):
    assert shell_line(["--flag", value], windows=True) == written


def test_what_no_quoting_gives_to_both_is_written_for_powershell():
    assert shell_line(["--flag", "Zoé`s „pool“ 'x'"], windows=True) == "--flag 'Zoé`s „pool“ ''x'''"


@pytest.mark.parametrize("value", ON_WINDOWS)
def test_this_systems_shell_passes_a_value_on(value):
    echo = "import json, sys; print(json.dumps(sys.argv[1:]))"
    line = shell_line([sys.executable, "-c", echo, "--flag", value])
    done = subprocess.run(line, shell=True, capture_output=True, check=True)
    assert json.loads(done.stdout) in (["--flag", value], [f"--flag={value}"])


@given(st.lists(st.text("aé '\"$`\\!*\n", max_size=8), max_size=3))
def test_a_posix_shell_gets_every_word_back(words):
    assert shlex.split(shell_line(words, windows=False)) == words
