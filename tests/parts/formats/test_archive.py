import stat
import subprocess

from parts.formats.archive import zipped
from tests.support import program


def test_files_unpack_readable_by_all(tmp_path):
    (tmp_path / "kit.zip").write_bytes(zipped({"plouf/lid.stl": b"solid"}))
    subprocess.run([program("unzip"), "-q", "kit.zip"], cwd=tmp_path, check=True, umask=0)
    assert stat.S_IMODE((tmp_path / "plouf/lid.stl").stat().st_mode) == 0o644
