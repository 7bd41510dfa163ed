import os
import shutil
import signal

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# The tests keep every core busy, and idle threads of numpy and CuraEngine would spin on them.
os.environ |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}

# A shell's background job ignores Ctrl-C, and so would every command that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests share one cache, also between pytest's workers, and it is never the user's."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "cache"
    folder.mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLOUF_CACHE_DIR", str(folder))
        yield folder


def pytest_collection_modifyitems(config, items):
    """Bambu Studio's engine has no package, so CI cannot insist on it as on other programs."""
    if not shutil.which("bambu-slice"):
        config.hook.pytest_deselected(items=[it for it in items if it.get_closest_marker("bambu")])
        items[:] = [item for item in items if not item.get_closest_marker("bambu")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skip: {report.longrepr}"
    return report
