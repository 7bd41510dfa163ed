import pytest

from tests.browsers import served


@pytest.fixture(scope="module")
def server(kit):
    with served("generate-parts") as running:
        yield running
