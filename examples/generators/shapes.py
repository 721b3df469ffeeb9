"""Meshes from formulas. Y is up, and front faces are anticlockwise."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from vectors import Vec, add, cross, rotated, scale, sub, unit


@dataclass(frozen=True)
class Corner:
    position: Vec
    uv: tuple[float, float]  # from the image's bottom left, as in OBJ
    normal: Vec = (0, 1, 0)
    color: Vec | None = None


Face = list[Corner]
Mesh = list[Face]


def face_normal(face: Face) -> Vec:
    """Its length is twice the face's area."""
    total: Vec = (0, 0, 0)
    for a, b in zip(face, face[1:] + face[:1]):
        total = add(total, cross(a.position, b.position))
    return total


def flat(mesh: Mesh) -> Mesh:
    return [[replace(c, normal=unit(face_normal(face))) for c in face] for face in mesh]


def smooth(mesh: Mesh) -> Mesh:
    sums: dict[Vec, Vec] = {}
    for face in mesh:
        for c in face:
            sums[c.position] = add(sums.get(c.position, (0, 0, 0)), face_normal(face))
    return [[replace(c, normal=unit(sums[c.position])) for c in face] for face in mesh]


def surface(point_at: Callable[[float, float], Vec], columns: int, rows: int) -> Mesh:
    """Smooth quads over u and v from 0 to 1. From the front, u runs right and v up."""

    def corner(column: int, row: int) -> Corner:
        uv = (column / columns, row / rows)
        x, y, z = (round(value, 6) for value in point_at(*uv))  # so that seams meet
        return Corner((x, y, z), uv)

    mesh = []
    for j in range(rows):
        for i in range(columns):
            quad = [corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)]
            mesh.append([c for k, c in enumerate(quad) if c.position != quad[k - 1].position])
    return smooth(mesh)


def lathe(profile: Sequence[tuple[float, float]], segments: int, twist: float = 0) -> Mesh:
    """Turns (radius, height) pairs about Y. Each ring is `twist` segments on from the last."""

    def point_at(u: float, v: float) -> Vec:
        ring = round(v * (len(profile) - 1))
        radius, height = profile[ring]
        angle = math.tau * (u + ring * twist / segments)
        return (-radius * math.sin(angle), height, -radius * math.cos(angle))

    return surface(point_at, segments, len(profile) - 1)


def tube(path: Callable[[float], Vec], radius: float, segments: int, sides: int) -> Mesh:
    """Round a closed path over angles up to a full turn, which never runs straight along Y."""

    def point_at(u: float, v: float) -> Vec:
        along, around = math.tau * (u % 1), math.tau * (v % 1)
        forward = unit(sub(path(along + 1e-4), path(along - 1e-4)))
        outward = unit(cross(forward, (0, 1, 0)))
        up = cross(outward, forward)
        offset = add(scale(outward, math.cos(around)), scale(up, math.sin(around)))
        return add(path(along), scale(offset, radius))

    return surface(point_at, segments, sides)


def torus_knot(turns: int, windings: int, ring: float, coil: float) -> Callable[[float], Vec]:
    """A path that goes `turns` times round Y while it winds through the ring."""

    def path(angle: float) -> Vec:
        radius = ring + coil * math.cos(windings * angle)
        height = coil * math.sin(windings * angle)
        return (radius * math.sin(turns * angle), height, radius * math.cos(turns * angle))

    return path


def triangulated(mesh: Mesh) -> Mesh:
    return [[face[0], b, c] for face in mesh for b, c in zip(face[1:], face[2:])]


def changed(mesh: Mesh, change: Callable[[Corner], Corner]) -> Mesh:
    return [[change(c) for c in face] for face in mesh]


def painted(mesh: Mesh, color_at: Callable[[Vec], Vec]) -> Mesh:
    return changed(mesh, lambda c: replace(c, color=color_at(c.position)))


def standing(mesh: Mesh, x: float, z: float, degrees: Vec = (0, 0, 0)) -> Mesh:
    """Turned, then moved so that its lowest point is at y = 0."""
    lowest = min(rotated(c.position, degrees)[1] for face in mesh for c in face)
    return changed(
        mesh,
        lambda c: replace(
            c,
            position=add(rotated(c.position, degrees), (x, -lowest, z)),
            normal=rotated(c.normal, degrees),
        ),
    )
