import pytest

from tests.browsers import WEBGL, served, start_chromium
from tests.parts.customiser.driving import Page


@pytest.fixture(scope="module")
def server(kit):
    with served("generate-parts") as running:
        yield running


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    with start_chromium(WEBGL) as browser:
        Page(browser, tmp_path_factory.getbasetemp()).draw_only_pictures()
        yield browser


@pytest.fixture
def page(chromium, tmp_path):
    page = Page(chromium, tmp_path)
    yield page
    chromium.get("about:blank")
    assert not page.errors()
