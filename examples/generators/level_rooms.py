"""The sample level's shell, on a grid of one metre. North is -Z."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise, product

from shapes import Corner, Face, Mesh, changed, face_normal, flat
from vectors import Vec, add, sub, unit

HEIGHT = 3
POOL_DEPTH = 0.5
PASSAGE_SEGMENTS, NAVE_SEGMENTS = 6, 8


@dataclass(frozen=True)
class Area:
    west: int
    north: int
    east: int
    south: int

    def cells(self) -> set[tuple[int, int]]:
        return set(product(range(self.west, self.east), range(self.north, self.south)))


HALL, CISTERN, STORE = Area(-4, -12, 4, 0), Area(11, -12, 19, -4), Area(8, -3, 15, 1)
NAVES = [Area(-2, -12, 2, 0), Area(13, -10, 17, -6)]  # vaulted from north to south
POOL = NAVES[1]
CARPET = Area(-1, -10, 1, 0)
EASTWARD_PASSAGES = [Area(4, -9, 11, -7), Area(4, -3, 8, -1)]
SOUTHWARD_PASSAGES = [Area(12, -4, 14, -3)]

ROOM_CELLS = HALL.cells() | CISTERN.cells() | STORE.cells()
PASSAGE_CELLS = {cell for area in EASTWARD_PASSAGES + SOUTHWARD_PASSAGES for cell in area.cells()}


def facing(toward: Vec, corners: Face) -> Face:
    agreement = sum(a * b for a, b in zip(face_normal(corners), toward))
    return flat([corners if agreement > 0 else corners[::-1]])[0]


def tiled(toward: Vec, points: list[Vec], tile: float) -> Face:
    """Mapped along its axis, within one tile, so that it needs no texture window."""
    across, up = (0, 2) if toward[1] else (2, 1) if toward[0] else (0, 1)
    u0, v0 = (math.floor(min(p[axis] for p in points) / tile + 1e-6) for axis in (across, up))
    return facing(toward, [Corner(p, (p[across] / tile - u0, p[up] / tile - v0)) for p in points])


def level_cells(cells: set[tuple[int, int]], height: float, up: int, tile: float) -> Mesh:
    square = [(0, 0), (1, 0), (1, 1), (0, 1)]
    return [
        tiled((0, up, 0), [(x + i, height, z + j) for i, j in square], tile)
        for x, z in sorted(cells)
    ]


def boundary(cells: set[tuple[int, int]], beyond: set[tuple[int, int]], rows: list[float]) -> Mesh:
    """Walls that face into `cells`, except toward `beyond`."""
    mesh = []
    for (x, z), (dx, dz) in product(sorted(cells), [(1, 0), (-1, 0), (0, 1), (0, -1)]):
        if (x + dx, z + dz) not in cells | beyond:
            a, b = ((x + (1 + dx + s * dz) / 2, z + (1 + dz + s * dx) / 2) for s in (-1, 1))
            for low, high in pairwise(rows):
                corners = [(a, low), (b, low), (b, high), (a, high)]
                mesh.append(tiled((-dx, 0, -dz), [(p[0], y, p[1]) for p, y in corners], 2))
    return mesh


def arc(radius: float, segments: int) -> list[tuple[float, float]]:
    angles = (math.pi * i / segments for i in range(segments + 1))
    return [(round(radius * math.cos(a), 4), round(radius * math.sin(a), 4)) for a in angles]


def barrel_vault(radius: float, segments: int, length: int) -> Mesh:
    """Springs from y = 0, and runs from z = 0 to `length`."""
    mesh = []
    for z, (a, b) in product(range(length), pairwise(arc(radius, segments))):
        corners = [(a, 0, 0), (a, 1, 0), (b, 1, 1), (b, 0, 1)]
        face = facing((0, -1, 0), [Corner((*p, z + u), (u, v)) for p, u, v in corners])
        mesh.append([replace(c, normal=unit(sub((0, 0, c.position[2]), c.position))) for c in face])
    return mesh


def spandrels(z: float, toward: Vec) -> Mesh:
    """The wall between a passage's vault and a room's ceiling."""
    points = arc(1, PASSAGE_SEGMENTS)
    return [
        tiled(toward, [(*a, z), (*b, z), (math.copysign(1, a[0] + b[0]), 1, z)], 2)
        for a, b in pairwise(points)
    ]


def lunette(z: float, toward: Vec) -> Mesh:
    """The wall that ends a nave's vault."""
    outer, inner = arc(2, NAVE_SEGMENTS), arc(1, NAVE_SEGMENTS)
    outlines = [[a, b, d, c] for (a, b), (c, d) in zip(pairwise(outer), pairwise(inner))]
    outlines += [[(0, 0), *inner[i : i + 3]] for i in range(0, NAVE_SEGMENTS, 2)]
    return [tiled(toward, [(x, y, z) for x, y in outline], 2) for outline in outlines]


def placed(mesh: Mesh, area: Area, height: float) -> Mesh:
    """From running along +Z to running along the area."""

    def turned(p: Vec) -> Vec:
        return (p[2], p[1], -p[0]) if area in EASTWARD_PASSAGES else p

    start: Vec = ((area.west + area.east) / 2, height, area.north)
    if area in EASTWARD_PASSAGES:
        start = (area.west, height, (area.north + area.south) / 2)
    return changed(
        mesh, lambda c: replace(c, position=add(turned(c.position), start), normal=turned(c.normal))
    )


def rooms() -> dict[str, Mesh]:
    walls = boundary(ROOM_CELLS, PASSAGE_CELLS, [0, 1, 2, HEIGHT])
    walls += boundary(PASSAGE_CELLS, ROOM_CELLS, [0, 1, 2])
    walls += boundary(POOL.cells(), set(), [-POOL_DEPTH, 0])
    vaults = []
    for area in EASTWARD_PASSAGES + SOUTHWARD_PASSAGES:
        length = len(area.cells()) // 2
        vaults += placed(barrel_vault(1, PASSAGE_SEGMENTS, length), area, 2)
        walls += placed(spandrels(0, (0, 0, -1)) + spandrels(length, (0, 0, 1)), area, 2)
    for area in NAVES:
        length = area.south - area.north
        vaults += placed(barrel_vault(2, NAVE_SEGMENTS, length), area, HEIGHT)
        walls += placed(lunette(0, (0, 0, 1)) + lunette(length, (0, 0, -1)), area, HEIGHT)

    paved = (ROOM_CELLS | PASSAGE_CELLS) - POOL.cells() - CARPET.cells()
    carpet = level_cells(CARPET.cells(), 0, 1, 1)
    return {
        "walls": walls,
        "vaults": vaults,
        "floors": level_cells(paved, 0, 1, 2) + level_cells(POOL.cells(), -POOL_DEPTH, 1, 2),
        "carpet": changed(carpet, lambda c: replace(c, uv=(1 - abs(c.position[0]), c.uv[1]))),
        "ceilings": level_cells(ROOM_CELLS - NAVES[0].cells() - POOL.cells(), HEIGHT, -1, 1),
        "water": level_cells(POOL.cells(), -0.12, 1, 2),
    }
