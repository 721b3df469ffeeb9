#!/usr/bin/env python3
"""Writes the knot and the sphere maps of the example of reflections."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from shapes import changed, torus_knot, tube
from textures import noise, write_png
from vectors import Vec, add, mix, rotated, scale, smoothstep, unit
from wavefront import write_obj

FOLDER = Path(__file__).resolve().parent.parent / "08-reflections"
SUN = unit((-0.5, 0.65, 0.6))


def write_sphere_map(name: str, color_of: Callable[[Vec], Vec]) -> None:
    """`color_of` takes a normal: X is to the right, Y up, and Z toward the eye."""

    def color_at(u: float, v: float) -> Vec:
        x, y = 2 * u - 1, 2 * v - 1
        return color_of(unit((x, y, math.sqrt(max(1 - x * x - y * y, 0)))))

    write_png(FOLDER / f"{name}.png", 64, 64, color_at)


def toward_sun(direction: Vec) -> float:
    return sum(a * b for a, b in zip(direction, SUN))


def mirrored_ray(normal: Vec) -> Vec:
    return add(scale(normal, 2 * normal[2]), (0, 0, -1))


def height_above_hills(ray: Vec) -> float:
    return ray[1] - 0.25 * noise(2 * ray[0], 2 * ray[2], 2) + 0.2


def chrome(normal: Vec) -> Vec:
    """A desert at noon."""
    ray = mirrored_ray(normal)
    height = height_above_hills(ray)
    sky = mix((0.95, 0.97, 1), (0.2, 0.42, 0.9), smoothstep(0, 0.9, height))
    sand = mix((0.14, 0.09, 0.07), (0.85, 0.66, 0.42), smoothstep(0, -0.8, height))
    land = mix(sand, sky, smoothstep(-0.04, 0.04, height))
    return mix(land, (1, 1, 1), smoothstep(0.88, 0.97, toward_sun(ray)))


def lacquer(normal: Vec) -> Vec:
    """The sky and the sun alone. A clear coat mirrors most where it is seen edge on."""
    ray = mirrored_ray(normal)
    share = smoothstep(-0.05, 0.05, height_above_hills(ray)) * (0.2 + 0.8 * (1 - normal[2]) ** 2)
    return mix(scale((0.8, 0.9, 1), share), (1, 1, 1), smoothstep(0.85, 0.98, toward_sun(ray)))


def rim(normal: Vec) -> Vec:
    return scale((1, 1, 1), smoothstep(0.9, 0.35, normal[2]))


def toon(normal: Vec) -> Vec:
    """Three tones and an outline."""
    light = toward_sun(normal)
    level = 0.1 if normal[2] < 0.5 else 1 if light > 0.85 else 0.75 if light > 0.35 else 0.45
    return (level, level, level)


if __name__ == "__main__":
    coil = tube(torus_knot(turns=2, windings=3, ring=0.55, coil=0.26), 0.17, segments=36, sides=7)
    upright = (90, 0, 0)
    write_obj(
        FOLDER / "knot.obj",
        changed(
            coil,
            lambda c: replace(
                c, position=rotated(c.position, upright), normal=rotated(c.normal, upright)
            ),
        ),
    )
    for look in chrome, lacquer, rim, toon:
        write_sphere_map(look.__name__, look)
