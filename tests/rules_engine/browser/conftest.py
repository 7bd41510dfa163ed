import pytest

from tests.browsers import start_chromium


@pytest.fixture(scope="package")
def shared_chromium():
    """One browser for many modules. Each server has its own port, and so its own storage."""
    with start_chromium() as browser:
        yield browser
