"""Drawings of the kinds that may become a team, as SVG files."""

import numpy as np

from tests.parts.pictures.drawings import svg

PATHS = {
    "stick figure": "M50 25a10 10 0 1 1 .1 0v35l-14 32m14-32l14 32M22 28l28 12 28-12",
    "wide": "M4 50q12-16 23 0t23 0 23 0 23 0M92 42h1",
    "tall": "M50 4v92M44 4h12M46 30h8",
    "separate things": "M4 4h14v14h-14zM80 6l8 14h-16zM84 80a8 8 0 1 1 .1 0M6 94l10-14",
    "lopsided": "M4 96h20M4 96v-8M96 4h-24v24h24z",
    "antlers": "M6 4v30l44 30 44-30v-30M28 8v40M50 4v92M72 8v40",
    "arch": "M4 96v-50a46 42 0 0 1 92 0v50",
    "cat": "M14 40l2-34 24 16h20l24-16 2 34q8 52-36 54t-36-54M36 46v6M64 46v6M38 70q12 10 24 0",
}


def saved(folder, name, path, width=1.5):
    style = f'fill="none" stroke="#222" stroke-width="{width}" stroke-linecap="round"'
    (file := folder / f"{name}.svg").write_bytes(svg(f'<path d="{path}" {style}/>'))
    return str(file)


def drawn(folder, name):
    return saved(folder, name, PATHS[name])


def scribbled(folder, seed):
    rng = np.random.default_rng(seed)
    strokes = (
        rng.uniform(20, 80, 2) + rng.normal(0, 9, (4, 2)).cumsum(axis=0)
        for _ in range(rng.integers(2, 9))
    )
    path = "".join("M{} {}C{} {} {} {} {} {}".format(*it.ravel().round(1)) for it in strokes)
    return saved(folder, f"scribble-{seed}", path)
