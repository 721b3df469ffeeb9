#!/usr/bin/env python3
"""Writes the models and the wood of the Blinn-Phong lesson."""

import math
from dataclasses import replace
from pathlib import Path

from example_models import cube
from shapes import Mesh, changed, surface
from textures import noise, write_png
from vectors import Vec, mix, scale
from wavefront import write_mtl, write_obj

FOLDER = Path(__file__).resolve().parent.parent / "blinn-phong"
TEXELS = 256
PLANKS = 8
GAP = 2 / TEXELS  # one whole texel at the console's half size
JOINTS = (12, 76, 44, 108, 28, 92, 60, 120)  # where each plank ends, in gaps
LINES = (-10, -4, -2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2, 4, 10)
TONES = (0.6, 0.3, 0.8, 0.45, 0.7, 0.2, 0.9, 0.4)


def floor() -> Mesh:
    """Finest round the light, so that the highlight keeps its shape from every side."""
    cells = len(LINES) - 1
    square = surface(
        lambda u, v: (LINES[round(u * cells)], -0.5, -LINES[round(v * cells)]), cells, cells
    )
    return changed(square, lambda c: replace(c, uv=(c.position[0] / 2 + 5, 5 - c.position[2] / 2)))


def wood(u: float, v: float) -> Vec:
    """Planks run along V, and each wraps round to its own joint, so the image tiles."""
    plank = math.floor(u * PLANKS)
    across = u - plank / PLANKS
    along = (v - JOINTS[plank] * GAP) % 1
    x, y = across * PLANKS + 7 * plank, along + 3 * plank
    rings = 0.5 + 0.5 * math.sin(math.tau * (1.5 * x + 4 * noise(1.4 * x, 2.2 * y, 2)))
    fibres = noise(22 * x, 9 * y, 2)
    color = mix((0.68, 0.44, 0.23), (0.92, 0.68, 0.41), TONES[plank])
    shade = 1.05 - 0.17 * rings**3 - 0.2 * (1 - fibres)
    return scale(color, 0.36 if min(across, along) < GAP else shade)


if __name__ == "__main__":
    write_obj(FOLDER / "floor.obj", floor(), "floor.mtl", textured=True)
    write_mtl(FOLDER / "floor.mtl", {"floor": "wood.png"})
    write_png(FOLDER / "wood.png", TEXELS, TEXELS, wood, bits=8)
    write_obj(FOLDER / "light-marker.obj", cube(0.05, 1))
