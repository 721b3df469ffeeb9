#!/usr/bin/env python3
"""Writes the models and images of the numbered examples."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from gltf import Part, write_gltf
from shapes import Mesh, changed, flat, lathe, surface
from textures import noise, write_png
from vectors import Vec, mix, rotated, scale, smoothstep
from wavefront import write_mtl, write_obj

EXAMPLES = Path(__file__).resolve().parent.parent


def turned(mesh: Mesh, degrees: Vec) -> Mesh:
    return flat(changed(mesh, lambda c: replace(c, position=rotated(c.position, degrees))))


def corridor() -> Mesh:
    """Two metres each way, from z = 0 to -2, in quads of half a metre."""
    floor = surface(lambda u, v: (2 * u - 1, -1, -2 * v), 4, 4)
    return [face for side in range(4) for face in turned(floor, (0, 0, 90 * side))]


def stone(u: float, v: float) -> Vec:
    column = math.floor(u * 8)
    along = (v * 4 + column % 2 / 2) % 4
    if u * 8 % 1 < 1 / 8 or along % 1 < 1 / 16:
        return (0.25, 0.22, 0.2)
    block = mix((0.62, 0.36, 0.25), (0.85, 0.68, 0.48), noise(column, math.floor(along), 1))
    return scale(block, 0.8 + 0.4 * noise(u * 24, v * 24, 2))


def cube(half: float, cuts: int) -> Mesh:
    front = surface(lambda u, v: (half * (2 * u - 1), half * (2 * v - 1), half), cuts, cuts)
    turns: list[Vec] = [(90, 0, 0), (-90, 0, 0), *((0, 90 * side, 0) for side in range(4))]
    return [face for degrees in turns for face in turned(front, degrees)]


def planks(u: float, v: float) -> Vec:
    edge = min(u, v, 1 - u, 1 - v)
    framed = edge < 1 / 8 or abs(u - v) < 1 / 12
    light = 1 if framed else 0.35 if u * 8 % 1 < 1 / 8 else 0.7
    return scale((0.9, 0.66, 0.36), light * (0.75 + 0.35 * noise(u * 30, v * 5, 2)))


def ball(radius: float, height: float, rings: int) -> Mesh:
    angles = [math.pi * ring / rings for ring in range(rings + 1)]
    return lathe([(radius * math.sin(a), height - radius * math.cos(a)) for a in angles], 2 * rings)


def continents(u: float, v: float) -> Vec:
    height = noise(2 * math.cos(math.tau * u) + 5 * v, 2 * math.sin(math.tau * u) + 3 * v)
    ground = mix((0.1, 0.3, 0.8), (0.3, 0.7, 0.25), smoothstep(0.5, 0.54, height))
    return mix(ground, (1, 1, 1), smoothstep(0.36, 0.42, abs(v - 0.5)))


def figure() -> Part:
    skin, shirt, trousers = (0.9, 0.55, 0.35), (0.8, 0.1, 0.06), (0.1, 0.2, 0.7)

    def bone(length: float, radius: float) -> Mesh:
        """It hangs from its pivot."""
        return lathe([(0, -length - 0.03), (0.8 * radius, -length), (radius, 0), (0, 0.04)], 6)

    def limbs(side: str, x: float) -> list[Part]:
        forearm = Part(f"{side} forearm", (0, -0.3, 0), bone(0.28, 0.05), skin)
        shin = Part(f"{side} shin", (0, -0.42, 0), bone(0.42, 0.07), trousers)
        return [
            Part(f"{side} arm", (0.26 * x, 0.5, 0), bone(0.28, 0.065), shirt, [forearm]),
            Part(f"{side} leg", (0.1 * x, -0.03, 0), bone(0.4, 0.09), trousers, [shin]),
        ]

    trunk = lathe([(0, 0), (0.18, 0), (0.16, 0.2), (0.21, 0.5), (0, 0.6)], 8)
    head = Part("head", (0, 0.6, 0.02), ball(0.13, 0.12, 5), skin)
    return Part("trunk", (0, 0.9, 0), trunk, shirt, [head, *limbs("left", 1), *limbs("right", -1)])


def write_textured(path: Path, mesh: Mesh, color_at: Callable[[float, float], Vec]) -> None:
    library, picture = path.with_suffix(".mtl"), path.with_suffix(".png")
    write_obj(path, mesh, library.name, textured=True)
    write_mtl(library, {path.stem: picture.name})
    write_png(picture, 64, 64, color_at)


if __name__ == "__main__":
    write_textured(EXAMPLES / "03-fogged-corridor" / "corridor.obj", corridor(), stone)
    write_gltf(EXAMPLES / "04-figure" / "figure.gltf", figure())
    write_textured(EXAMPLES / "05-two-packs" / "crate.obj", cube(0.8, 3), planks)
    write_textured(EXAMPLES / "05-two-packs" / "planet.obj", ball(1.2, 0, 8), continents)
