"""The devices at a table: the join code that admits one, and the credential that it then holds."""

import hashlib
import secrets
import time
from collections.abc import Collection
from dataclasses import dataclass, field

from werkzeug.exceptions import Forbidden, ServiceUnavailable, TooManyRequests

#: The host's included.
MOST_DEVICES = 12
#: An address may try this many wrong codes in `WRONG_CODE_SECONDS`.
MOST_WRONG_CODES = 10
WRONG_CODE_SECONDS = 60
#: A device counts as connected for this long after a request.
CONNECTED_SECONDS = 20
#: The host's device number. No device has the number 0.
HOST = 1

#: 16 of these 32 make 80 bits. A television needs the code typed, so none looks like another.
_CODE_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_CODE_LENGTH = 16


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def _new_credential() -> str:
    return secrets.token_hex(16)


def _matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


@dataclass
class Devices:
    """A device is known to the others by its number, and to the server by its credential."""

    code: str = field(default_factory=_new_code)
    credentials: dict[int, str] = field(default_factory=lambda: {HOST: _new_credential()})
    _last_seen: dict[int, float] = field(default_factory=dict)
    _wrong_codes: list[tuple[float, str]] = field(default_factory=list)

    @property
    def cookie_name(self) -> str:
        """Each table has its own, since a browser sends all of a computer's to any of its ports."""
        return f"table-{hashlib.sha256(self.credentials[HOST].encode()).hexdigest()[:8]}"

    @property
    def connected(self) -> list[int]:
        long_ago = time.monotonic() - CONNECTED_SECONDS
        return [it for it in self.credentials if self._last_seen.get(it, long_ago) > long_ago]

    def identify(self, cookies: Collection[str]) -> int | None:
        """Return the device whose credential is among these, and note that it is connected."""
        for number, known in self.credentials.items():
            if any(_matches(cookie, known) for cookie in cookies):
                self._last_seen[number] = time.monotonic()
                return number
        return None

    def check_code(self, given: str, secret: str, address: str) -> None:
        """Raise `Forbidden` for a wrong code, and `TooManyRequests` for any after too many."""
        now = time.monotonic()
        self._wrong_codes = [it for it in self._wrong_codes if now - it[0] < WRONG_CODE_SECONDS]
        if sum(origin == address for _, origin in self._wrong_codes) >= MOST_WRONG_CODES:
            raise TooManyRequests
        if not _matches(given.lower(), secret):
            self._wrong_codes.append((now, address))
            raise Forbidden

    def admit(self, seated: set[int]) -> int:
        """Add a device and return its number. Raises `ServiceUnavailable` if the table is full.

        At the limit, a device that has no seat and is not connected makes room.
        """
        if len(self.credentials) >= MOST_DEVICES:
            gone = [it for it in self._watchers(seated) if it not in self.connected]
            if not gone:
                raise ServiceUnavailable
            del self.credentials[gone[0]]
        # No number is used twice in a run, so a seat cannot be handed to a device's successor.
        number = max([*self.credentials, *self._last_seen]) + 1
        self.credentials[number], self._last_seen[number] = _new_credential(), time.monotonic()
        return number

    def renew_code(self, seated: set[int]) -> None:
        """Replace the join code, and shut out every device that has no seat."""
        self.code = _new_code()
        for number in self._watchers(seated):
            del self.credentials[number]

    def _watchers(self, seated: set[int]) -> list[int]:
        return [number for number in self.credentials if number not in {HOST, *seated}]
