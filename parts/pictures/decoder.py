"""A picture file as plain pixels, decoded in a process of its own.

A small file can ask a decoder for any amount of time or memory, or crash it. So that process has
limits, and it returns nothing but pixels: a photo's metadata never reaches the rest of the program.
"""

import os
import pickle
import subprocess
import sys
from typing import NamedTuple

from rules_engine.errors import InputError, Message

LARGEST_PICTURE = 30_000_000
MOST_PIXELS = 110_000_000
_FORMATS = Message.any_of(["SVG, PNG, JPEG, WebP", "HEIC"])
NOT_A_PICTURE = Message("is not an {formats} picture; save it as PNG or JPEG", formats=_FORMATS)
SVG_TOO_COMPLEX = Message("is too complex; simplify it, or export it as PNG")


class Pixels(NamedTuple):
    """Upright, and at a size that is enough to trace."""

    width: int
    height: int
    rgba: bytes
    #: Each continues a sentence that starts with the file's name, as errors do here.
    notes: tuple[Message, ...] = ()


class Budget(NamedTuple):
    cpu_seconds: int
    memory: int


def is_xml(data: bytes) -> bool:
    """Return whether it starts as XML does, after any byte order mark."""
    return data[:1000].lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"<")


def budget_for(data: bytes) -> Budget:
    return Budget(4, 1_000_000_000) if is_xml(data) else Budget(30, 3_000_000_000)


def decode(data: bytes) -> Pixels:
    """Raises `InputError`, whose text lacks the file's name, if the picture cannot be decoded."""
    command = [sys.executable, "-P", "-m", "parts.pictures.decoder_process"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    # Windows cannot limit processor time. Elsewhere this only has to allow for a busy computer.
    timeout = budget_for(data).cpu_seconds * (3 if sys.platform == "win32" else 20)
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, env=environment, timeout=timeout, check=True
        )
    except subprocess.SubprocessError as error:
        too_much = Message(
            "takes too much time or memory to decode; save a smaller copy as JPEG or PNG"
        )
        raise InputError(SVG_TOO_COMPLEX if is_xml(data) else too_much) from error
    result: Pixels | str | Message = pickle.loads(done.stdout)
    if not isinstance(result, Pixels):
        raise InputError(result)
    return result
