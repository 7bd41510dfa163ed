import shutil

import pytest

from tests.parts.kits import MINI, Kit, build
from tests.support import run, thorough


@pytest.fixture(scope="session")
def kit(tmp_path_factory):
    """The default kit, made as a new user makes it."""
    home = tmp_path_factory.mktemp("home")
    done = run("generate-parts", cwd=home)
    assert done.returncode == 0, done.stderr
    return Kit(home / "output" / "plouf")


@pytest.fixture(scope="session")
def open_kit(tmp_path_factory):
    return build(tmp_path_factory.mktemp("open"), rules="open-board")


@pytest.fixture(scope="session")
def kids_kit(tmp_path_factory):
    return build(tmp_path_factory.mktemp("kids"), style="kids")


@pytest.fixture(scope="session")
def kids_open_kit(tmp_path_factory):
    return build(tmp_path_factory.mktemp("kids-open"), style="kids", rules="open-board")


@pytest.fixture(scope="session")
def plumbs_kit(tmp_path_factory):
    return build(tmp_path_factory.mktemp("plumbs"), game="plumbs")


@pytest.fixture(scope="session")
def mini_kit(tmp_path_factory):
    """In colour, from four spools, for a Bambu printer with a small bed."""
    return build(tmp_path_factory.mktemp("mini"), **MINI)


@pytest.fixture(params=["kit", "open_kit", "kids_kit", "plumbs_kit"])
def each_kit(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["kit", "plumbs_kit", *thorough("open_kit", "kids_kit")])
def kit_to_slice(request):
    """The other two share most of their shapes with these, or never change."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def folder(kit, tmp_path):
    """A copy of the default kit, to damage or add to."""
    return shutil.copytree(kit.folder, tmp_path / "my kit")


@pytest.fixture
def kids_folder(kids_kit, tmp_path):
    """The same of a `kids` kit, in the usual place below `tmp_path`."""
    return shutil.copytree(kids_kit.folder, tmp_path / "output" / "plouf")
