"""Which of this computer's addresses other devices are served on. No other host is contacted."""

from ipaddress import ip_address, ip_network

import ifaddr

from rules_engine.base.names import normalise, quoted
from rules_engine.errors import InputError

# `is_private` is too wide: it also holds for 0.0.0.0, which would mean every interface.
_HOME_NETWORKS = [ip_network(it) for it in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")]
#: Loopback, link-local and IPv6 private addresses, which are used only when `--host` names one.
_ON_REQUEST = [ip_network(it) for it in ("127.0.0.0/8", "169.254.0.0/16", "::1/128", "fc00::/7")]


def serving_address(typed: str | None) -> str:
    """Return the address that `--host` names, or else this computer's one private address.

    Raises `InputError` if the address is not private, or if there is none or a choice of several.
    """
    return _only_private_address() if typed is None else _checked(typed)


def _checked(typed: str) -> str:
    way_out = "give a private address of this computer, or use --network without --host"
    try:
        address = ip_address("127.0.0.1" if normalise(typed) == "localhost" else typed.strip())
    except ValueError as error:
        raise InputError(f"--host {quoted(typed)} is not an IP address; {way_out}") from error
    if not any(address in network for network in (*_HOME_NETWORKS, *_ON_REQUEST)):
        raise InputError(
            f"--host {address} is not a private address, and the game is only for a home "
            f"network; {way_out}"
        )
    return str(address)


def _only_private_address() -> str:
    found = {
        entry.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        # ifaddr gives an IPv6 address as a tuple.
        if isinstance(entry.ip, str) and any(ip_address(entry.ip) in it for it in _HOME_NETWORKS)
    }
    if not found:
        raise InputError(
            "this computer has no private address; connect it to the home network, name an "
            "address with --host, or use --serve to play on this computer alone"
        )
    if len(found) > 1:
        choices = ", ".join(f"--host {address} ({name})" for address, name in found.items())
        raise InputError(
            f"this computer has several private addresses; name the one on the phones' network: "
            f"{choices}"
        )
    return next(iter(found))
