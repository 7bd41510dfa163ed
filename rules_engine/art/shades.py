"""Mixing shades, and choosing an ink that reads on any of them."""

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


def _luminance(shade: str) -> float:
    red, green, blue = (
        v / 12.92 if v <= 0.04045 else float(((v + 0.055) / 1.055) ** 2.4)
        for v in (byte / 255 for byte in bytes.fromhex(shade[1:]))
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(shade: str, other: str) -> float:
    low, high = sorted((_luminance(shade), _luminance(other)))
    return (high + 0.05) / (low + 0.05)


def ink_on(shade: str) -> str:
    """White where white can be read, and dark ink elsewhere."""
    return WHITE if contrast(shade, WHITE) >= _LEAST_CONTRAST else INK
