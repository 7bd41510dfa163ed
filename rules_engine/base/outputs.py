"""Writing a file that the user named. It replaces our own last one, and keeps any other."""

import contextlib
import hashlib
import os
import shutil
from pathlib import Path

from rules_engine.base.files import free_name, is_file, write_atomically
from rules_engine.errors import KitError


def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("PLOUF_CACHE_DIR") or platformdirs.user_cache_dir("plouf-party"))


def _receipt(target: Path) -> Path:
    """Holds the checksum of what we last wrote there. Losing it costs only a needless copy."""
    return cache_folder() / "written" / hashlib.sha256(os.fsencode(target)).hexdigest()


def _would_be_lost(target: Path, new_checksum: bytes) -> bool:
    if not is_file(target) or not target.stat().st_size:
        return False
    expendable = [new_checksum]
    with contextlib.suppress(OSError):
        expendable.append(_receipt(target).read_bytes())
    with target.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest() not in expendable


def _keep(target: Path) -> Path:
    """A second name needs no room, however large the file. A memory stick has only copies."""
    kept = free_name(target, "earlier")
    try:
        kept.hardlink_to(target)
    except OSError:
        try:
            shutil.copy2(target, kept)
        except OSError:
            kept.unlink(missing_ok=True)
            raise
    return kept


def write_output(path: Path, data: bytes, *, remember: bool = True) -> list[str]:
    """Returns a note if a file had to be kept. With `remember`, the cache gets a receipt."""
    target, checksum = Path(os.path.realpath(path)), hashlib.sha256(data).digest()
    try:
        kept = _keep(target) if _would_be_lost(target, checksum) else None
    except OSError as error:
        raise KitError(
            f"cannot keep a copy of {path}: {error.strerror}; write to another name"
        ) from error
    try:
        write_atomically(path, data)
    except KitError:
        if kept:
            with contextlib.suppress(OSError):
                kept.unlink()
        raise
    if remember:
        with contextlib.suppress(KitError):
            write_atomically(_receipt(target), checksum)
    if not kept:
        return []
    shown = kept if path.is_symlink() else path.with_name(kept.name)
    return [f"{path} held something else, which is kept as {shown}."]
