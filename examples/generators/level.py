#!/usr/bin/env python3
"""Writes the models and images in examples/level, where scene.yaml places them."""

import math
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from level_rooms import NAVE_SEGMENTS, PASSAGE_SEGMENTS, arc, facing, rooms
from level_textures import IMAGES, write_images
from shapes import Corner, Mesh, changed, flat, lathe, painted, surface, triangulated
from textures import noise
from vectors import Vec, add, mix, rotated, scale, smoothstep
from wavefront import write_mtl, write_obj

FOLDER = Path(__file__).resolve().parent.parent / "level"
STONE = (0.66, 0.62, 0.57)
IRON = (0.36, 0.3, 0.27)
WHITE = (1, 1, 1)

# Profiles are (radius, height).
SHAFT = [(0.34, 0.22), (0.23, 0.42), (0.22, 1.1), (0.21, 1.8), (0.2, 2.48), (0.35, 2.8)]
BRAZIER = [(0.24, 0), (0.06, 0.16), (0.06, 0.7), (0.27, 0.86), (0.31, 1), (0, 0.93)]
SCONCE = [(0, -0.5), (0.035, -0.12), (0.1, 0), (0, -0.02)]
FLAME = [(0.3, 0), (0.42, 0.25), (0.2, 0.62), (0, 1)]
BOULDER = [(0.8, 0), (0.66, 0.2), (0.35, 0.34), (0, 0.36)]
BARREL = [(0.3, 0), (0.38, 0.3), (0.38, 0.6), (0.3, 0.9)]
URN = [(0.13, 0), (0.29, 0.3), (0.28, 0.52), (0.12, 0.7), (0.19, 0.82), (0, 0.74)]


def moved(mesh: Mesh, offset: Vec, degrees: Vec = (0, 0, 0), size: float = 1) -> Mesh:
    return changed(
        mesh,
        lambda c: replace(
            c,
            position=add(rotated(scale(c.position, size), degrees), offset),
            normal=rotated(c.normal, degrees),
        ),
    )


def block(width: float, depth: float, bottom: float, top: float) -> Mesh:
    """Four sides and a lid, each with the whole image."""
    plan = [(i * width / 2, j * depth / 2) for i, j in [(-1, 1), (1, 1), (1, -1), (-1, -1)]]
    outlines = [
        [(x0, bottom, z0), (x1, bottom, z1), (x1, top, z1), (x0, top, z0)]
        for (x0, z0), (x1, z1) in pairwise(plan + plan[:1])
    ]
    outlines.append([(x, top, z) for x, z in plan])
    uvs = [(0, 0), (1, 0), (1, 1), (0, 1)]
    return flat([[Corner(p, uv) for p, uv in zip(outline, uvs)] for outline in outlines])


def pillar() -> Mesh:
    plinth = block(0.72, 0.72, 0, 0.22)
    return plinth + lathe(SHAFT, 8) + moved(plinth, (0, 3, 0), (180, 0, 0))


def rib(radius: float, thickness: float, segments: int, posts: int) -> Mesh:
    """Under a vault of this radius, on posts so many metres tall."""

    def outline(r: float) -> list[tuple[float, float]]:
        down = [-1.0 - i for i in range(posts)]
        return [(r, y) for y in down[::-1]] + arc(r, segments) + [(-r, y) for y in down]

    def quad(toward: Vec, *points: Vec) -> list[Corner]:
        return facing(toward, [Corner(p, (0, 0)) for p in points])

    mesh, half = [], thickness * 0.7
    for (a, b), (c, d) in zip(pairwise(outline(radius)), pairwise(outline(radius - thickness))):
        mesh += [quad((0, 0, z), (*a, z), (*b, z), (*d, z), (*c, z)) for z in (-half, half)]
        inward = (-c[0] - d[0], min(-c[1] - d[1], 0), 0)
        mesh.append(quad(inward, (*c, -half), (*d, -half), (*d, half), (*c, half)))
    return mesh


def flame() -> Mesh:
    tongue = lathe(FLAME, 5, twist=0.4)
    return painted(tongue, lambda p: mix((1, 0.95, 0.55), (1, 0.3, 0.05), smoothstep(0, 1, p[1])))


def crystals() -> Mesh:
    shard = flat(lathe([(0.1, 0), (0.17, 0.75), (0, 1)], 5))
    mesh = moved(shard, (0, 0, 0), size=1.4)
    for i in range(5):
        mesh += moved(shard, (0, 0, 0), (30 + 9 * (i % 3), 72 * i, 0), 0.65 + 0.2 * (i % 2))

    def glow(c: Corner) -> Corner:
        facet = 0.5 + 0.35 * math.sin(3 * c.normal[0] + 2 * c.normal[2])
        return replace(c, color=mix((0.3, 0.6, 0.85), WHITE, min(facet * (0.6 + c.position[1]), 1)))

    return changed(mesh, glow)


def boulder() -> Mesh:
    def rough(c: Corner) -> Corner:
        x, y, z = c.position
        swell = 0.8 + 0.4 * noise(3 * x + 7 * y, 3 * z, 1)
        return Corner((x * swell, y * swell, z * swell), (0.5 + x / 2, 0.5 + z / 2))

    return flat(triangulated(changed(lathe(BOULDER, 7, twist=0.5), rough)))


def barrel() -> Mesh:
    def by_stave(face: list[Corner]) -> list[Corner]:
        first = math.floor(min(c.uv[0] for c in face) * 4)
        return [replace(c, uv=(c.uv[0] * 4 - first, c.uv[1])) for c in face]

    rim = [c.position for face in lathe(BARREL[-2:], 8) for c in face[3:]]
    lid = facing((0, 1, 0), [Corner(p, (0.5 + p[0] * 1.5, 0.5 + p[2] * 0.7)) for p in rim])
    return [*map(by_stave, lathe(BARREL, 8)), lid]


def panel(width: float, height: float, columns: int, rows: int) -> Mesh:
    return surface(lambda u, v: ((u - 0.5) * width, v * height, 0), columns, rows)


def grate() -> Mesh:
    return [
        face for x in (-0.5, 0.5) for y in (0, 1) for face in moved(panel(1, 1, 1, 1), (x, y, 0))
    ]


def window() -> Mesh:
    def point_at(u: float, v: float) -> Vec:
        return (-v * math.sin(-math.tau * u), v * math.cos(math.tau * u), 0)

    disc = surface(point_at, 16, 1)
    return changed(
        disc, lambda c: replace(c, uv=((c.position[0] + 1) / 2, (c.position[1] + 1) / 2))
    )


def altar() -> Mesh:
    return block(3, 1.6, 0, 0.18) + block(1.5, 0.6, 0.18, 0.9) + block(1.9, 0.85, 0.9, 1.05)


def main() -> None:
    textured = rooms() | {
        "crate": block(0.8, 0.8, 0, 0.8),
        "barrel": barrel(),
        "boulder": boulder(),
        "banner": panel(0.9, 1.9, 1, 2),
        "grate": grate(),
        "window": window(),
    }
    plain: dict[str, tuple[Mesh, Vec]] = {
        "pillar": (pillar(), STONE),
        "rib": (rib(2, 0.26, NAVE_SEGMENTS, 0), STONE),
        "arch": (rib(1, 0.15, PASSAGE_SEGMENTS, 2), STONE),
        "altar": (altar(), STONE),
        "urn": (lathe(URN, 8), (0.78, 0.42, 0.26)),
        "brazier": (lathe(BRAZIER, 6), IRON),
        "sconce": (lathe(SCONCE, 4), IRON),
        "flame": (flame(), WHITE),
        "crystals": (crystals(), WHITE),
    }
    for name, mesh in (textured | {name: mesh for name, (mesh, _) in plain.items()}).items():
        write_obj(FOLDER / f"{name}.obj", mesh, "materials.mtl", name in textured)
    looks: dict[str, Vec | str] = {name: f"{name}.png" for name in IMAGES}
    looks["boulder"] = looks["floors"]
    looks |= {name: color for name, (_, color) in plain.items()}
    alphas = {"banner": "map_d banner.png", "grate": "map_d grate.png", "water": "d 0.5"}
    write_mtl(FOLDER / "materials.mtl", looks, alphas)
    write_images(FOLDER)


if __name__ == "__main__":
    main()
