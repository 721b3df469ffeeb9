"""The sample level's images. Those that cover much of the screen keep to 16 colours."""

import math
from collections.abc import Callable
from pathlib import Path

from textures import noise, write_png
from vectors import Vec, mix, scale, smoothstep

GOLD = (0.95, 0.74, 0.28)


def chance(i: int, j: int) -> float:
    return noise(i * 7, j * 13, 1)


def ramp(dark: Vec, light: Vec, amount: float) -> Vec:
    return mix(dark, light, min(max(round(amount * 15), 0), 15) / 15)


def blocks(u: float, v: float, columns: int, rows: int, joint: float) -> float:
    """The brightness of worn blocks in running bond, lit from the top left. It tiles."""
    row = math.floor(v * rows)
    along = u * columns + row % 2 / 2
    x, y = along % 1 / columns, v * rows % 1 / rows
    lit, shaded = min(x, 1 / rows - y), min(1 / columns - x, y)
    wear = joint * 2.2 * max(noise(u * 22, v * 22, 2) - 0.45, 0)
    if min(lit, shaded) - wear < joint / 2:
        return 0.08 + 0.15 * noise(u * 30, v * 30, 1)
    tone = chance(math.floor(along) % columns, row)
    bevel = 0.2 * (lit - wear < 1.7 * joint) - 0.17 * (shaded - wear < 1.7 * joint)
    return 0.22 + 0.26 * tone + 0.46 * noise(u * 11 + 40 * tone, v * 15) + bevel


def ashlar(u: float, v: float) -> Vec:
    return ramp((0.2, 0.18, 0.2), (0.9, 0.85, 0.76), blocks(u, v, 3, 6, 0.011))


def flagstones(u: float, v: float) -> Vec:
    return ramp((0.17, 0.17, 0.21), (0.84, 0.83, 0.8), blocks(u + 0.05, v + 0.1, 3, 4, 0.012))


def bricks(u: float, v: float) -> Vec:
    return ramp((0.22, 0.16, 0.16), (0.88, 0.7, 0.56), blocks(u, v, 3, 6, 0.018))


def grain(u: float, v: float) -> float:
    board = math.floor(u * 4)
    if u * 4 % 1 < 0.07:
        return 0.05
    return 0.15 + 0.25 * chance(board, 3) + 0.55 * noise(u * 26, v * 3 + board * 5, 3)


def wood(amount: float) -> Vec:
    return ramp((0.16, 0.09, 0.06), (0.8, 0.56, 0.32), amount)


def planks(u: float, v: float) -> Vec:
    return wood(0.5 * grain(v, u) if v > 0.84 else grain(u, v))


def crate(u: float, v: float) -> Vec:
    edge, brace = min(u, v, 1 - u, 1 - v), abs(u - v)
    if edge < 0.13 or brace < 0.1:
        return wood(0.55 + 0.45 * noise(u * 12, v * 12))
    return wood(0.05 if edge < 0.16 or brace < 0.14 else 0.85 * grain(u, v))


def staves(u: float, v: float) -> Vec:
    hoop = abs(abs(v - 0.5) - 0.3) < 0.045
    return (0.24, 0.25, 0.3) if hoop else wood(max(grain(u, v), 0.1))


def carpet(u: float, v: float) -> Vec:
    """Half its width, from the edge to the middle."""
    diamond = (1 - u) + abs(v - 0.5) * 1.2
    if 0.06 < u < 0.11 or 0.2 < u < 0.23 or abs(diamond - 0.48) < 0.03 or diamond < 0.12:
        return scale(GOLD, 0.85)
    shade = 0.25 if u < 0.2 or diamond < 0.48 else 0.65
    return mix(
        (0.3, 0.04, 0.1), (0.78, 0.12, 0.13), round(shade * 8 + 2 * noise(u * 16, v * 16)) / 9
    )


def banner(u: float, v: float) -> Vec | None:
    """A sun on a swallow-tailed cloth."""
    x, y = abs(u - 0.5), v * 2
    hem = y - 0.36 + 0.72 * x
    if hem < 0:
        return None
    radius, angle = math.hypot(x, y - 1.15), math.atan2(x, y - 1.15)
    ray = 0.33 - 0.28 * abs(angle * 4 / math.pi % 1 - 0.5)
    sun = radius < 0.13 or 0.17 < radius < ray
    if sun or hem < 0.07 or 0.41 < x < 0.46 or abs(y - 1.8) < 0.03:
        return GOLD
    return scale((0.78, 0.1, 0.14), 0.8 + round(2 * math.sin(u * 19 + v * 2)) / 12)


def grate(u: float, v: float) -> Vec | None:
    across, down = u * 4 % 1 - 0.5, v * 2 % 1 - 0.5
    if abs(down) < 0.06:
        return (0.56, 0.5, 0.46) if down > 0.02 else (0.3, 0.26, 0.26)
    if abs(across) < 0.13:
        return (0.5, 0.46, 0.44) if across < 0 else (0.24, 0.21, 0.22)
    return None


def rose_window(u: float, v: float) -> Vec:
    radius, angle = 2 * math.hypot(u - 0.5, v - 0.5), math.atan2(u - 0.5, v - 0.5)
    spoke = angle * 12 / math.tau
    aside = abs(spoke % 1 - 0.5) * math.tau / 12 * radius
    petal = math.hypot(aside, max(radius - 0.6, 0))
    between = math.hypot(math.pi / 12 * radius - aside, radius - 0.79)
    leads = (radius - 0.27, radius - 0.12, petal - min(0.26 * radius, 0.15), between - 0.075)
    if radius > 0.9:
        return (0.2, 0.2, 0.3) if radius > 0.93 else (0.05, 0.05, 0.1)
    if min(abs(lead) for lead in leads[: 4 if radius > 0.27 else 2]) < 0.02:
        return (0.05, 0.05, 0.12)
    glass: Vec
    if radius < 0.27:
        glass = (1, 0.95, 0.7) if radius < 0.12 else (1, 0.62, 0.2)
    elif between < 0.075:
        glass = (1, 0.25, 0.3)
    else:
        glass = (0.5, 0.85, 1) if petal < 0.15 else (0.2, 0.3, 0.95)
    return scale(glass, 0.8 + round(2 * noise(u * 24, v * 24, 1)) / 10)


def water(u: float, v: float) -> Vec:
    a, b = math.tau * u, math.tau * v
    wave = math.sin(2 * a + 1.4 * math.sin(b)) + math.sin(2 * b + 1.4 * math.sin(a + 1))
    return ramp((0.08, 0.42, 0.55), (0.6, 0.95, 0.95), 0.2 + 0.6 * smoothstep(0.5, 0, abs(wave)))


IMAGES: dict[str, tuple[int, Callable[[float, float], Vec | None]]] = {
    "walls": (128, ashlar),
    "floors": (128, flagstones),
    "vaults": (64, bricks),
    "ceilings": (64, planks),
    "crate": (64, crate),
    "barrel": (64, staves),
    "carpet": (64, carpet),
    "banner": (64, banner),
    "grate": (64, grate),
    "window": (128, rose_window),
    "water": (64, water),
}


def write_images(folder: Path) -> None:
    for name, (size, color_at) in IMAGES.items():
        write_png(folder / f"{name}.png", size, size, color_at)
