"""Mixing shades, and choosing an ink that reads on any of them."""

import math

INK = "#1c2b4a"
WHITE = "#ffffff"
GOLD = "#ffd23f"
YES = "#1f9d55"
NO = "#d92d20"

# The contrast that WCAG asks of graphics and large text.
_LEAST_CONTRAST = 3


def mix(shade: str, other: str, share: float) -> str:
    """`shade` with this share of `other` stirred in."""
    pairs = zip(bytes.fromhex(shade[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def lighter(shade: str, share: float) -> str:
    return mix(shade, WHITE, share)


def darker(shade: str, share: float) -> str:
    return mix(shade, INK, share)


def _linear(shade: str) -> list[float]:
    return [
        v / 12.92 if v <= 0.04045 else float(((v + 0.055) / 1.055) ** 2.4)
        for v in (byte / 255 for byte in bytes.fromhex(shade[1:]))
    ]


def _luminance(shade: str) -> float:
    red, green, blue = _linear(shade)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def lab(shade: str) -> tuple[float, float, float]:
    """Return its CIELAB coordinates, in which distance is about how different two shades look."""
    red, green, blue = _linear(shade)
    x = (0.4124 * red + 0.3576 * green + 0.1805 * blue) / 0.9505
    z = (0.0193 * red + 0.1192 * green + 0.9505 * blue) / 1.089
    fx, fy, fz = (
        math.cbrt(v) if v > 0.008856 else 7.787 * v + 16 / 116 for v in (x, _luminance(shade), z)
    )
    return 116 * fy - 16, 500 * (fx - fy), 200 * (fy - fz)


def contrast(shade: str, other: str) -> float:
    low, high = sorted((_luminance(shade), _luminance(other)))
    return (high + 0.05) / (low + 0.05)


def ink_on(shade: str) -> str:
    """White where white can be read, and dark ink elsewhere."""
    return WHITE if contrast(shade, WHITE) >= _LEAST_CONTRAST else INK
