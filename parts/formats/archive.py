"""Zip files whose bytes depend on their content alone."""

import io
import stat
import zipfile
from collections.abc import Mapping

_UNIX = 3


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=2)
    return package.getvalue()
