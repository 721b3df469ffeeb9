#!/usr/bin/env python3
"""Writes the models and images in examples/still-life."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from shapes import (
    Corner,
    Mesh,
    changed,
    flat,
    lathe,
    painted,
    standing,
    surface,
    torus_knot,
    triangulated,
    tube,
)
from textures import blurred, noise, silhouette, write_png
from vectors import Vec, mix, scale, smoothstep
from wavefront import write_mtl, write_obj

FOLDER = Path(__file__).resolve().parent.parent / "still-life"
TO_KEY_LIGHT = (-0.62, 0.66, 0.42)  # as in scene.yaml: the table's image holds its shadows
TABLE_RADIUS = 1.9
TABLE_TEXELS = 256
VASE_HEIGHT = 1.9
WHITE = (1, 1, 1)

# Profiles are (radius, height).
VASE = [
    *[(0.27, 0), (0.29, 0.07), (0.23, 0.14), (0.33, 0.32), (0.46, 0.56), (0.54, 0.8)],
    *[(0.55, 1), (0.48, 1.18), (0.33, 1.33), (0.2, 1.44), (0.16, 1.58), (0.19, 1.73)],
    *[(0.3, 1.86), (0.29, VASE_HEIGHT), (0.12, 1.76)],
]
PEAR = [
    *[(0, 0), (0.14, 0.02), (0.23, 0.11), (0.255, 0.23), (0.21, 0.36), (0.135, 0.47)],
    *[(0.1, 0.58), (0.06, 0.65), (0, 0.66)],
]
APPLE = [
    *[(0, 0.02), (0.11, 0), (0.2, 0.09), (0.255, 0.22), (0.25, 0.34), (0.19, 0.43)],
    *[(0.1, 0.455), (0, 0.41)],
]
ORANGE = [(0.23 * math.sin(i * math.pi / 7), -0.22 * math.cos(i * math.pi / 7)) for i in range(8)]
GEM = [(0, 0), (0.13, 0.14), (0.34, 0.38), (0.3, 0.45), (0.19, 0.51), (0, 0.51)]


def vase() -> Mesh:
    def by_height(c: Corner) -> Corner:
        return replace(c, uv=(c.uv[0] * 3, c.position[1] / VASE_HEIGHT))

    return changed(lathe(VASE, 18), by_height)


def porcelain(u: float, v: float) -> Vec:
    """A third of the way round the vase: a flower between bands, with leaves above and below."""
    x, y = (u - 0.5) * 1.1, v * VASE_HEIGHT
    if y < 0.08 or y > 1.83 or 1.41 < y < 1.47:
        return (0.95, 0.72, 0.28)
    radius, angle = math.hypot(x, y - 0.85), math.atan2(x, y - 0.85)
    petal = 0.17 + 0.13 * abs(math.cos(4 * angle))
    vine = abs(y - 0.85 - 0.13 * math.sin(math.tau * 2 * u))
    leaf = abs(u * 4 % 1 - 0.5)
    insides = [
        min(petal - radius, abs(radius - 0.085) - 0.02),
        min(0.02 - vine, radius - 0.33),
        0.05 - math.hypot(abs(x) - 0.41, y - 0.85 - math.copysign(0.04, x)),
        0.018 - min(abs(y - 0.48), abs(y - 1.2)),
        0.42 - 0.45 * leaf - y,
        min(y - 1.25 - 0.25 * leaf, 1.45 - y),
        min(y - 1.45, 1.76 - 0.4 * leaf - y),
    ]
    return mix((0.97, 0.96, 0.93), (0.1, 0.2, 0.66), smoothstep(-0.008, 0.008, max(insides)))


def fruit(profile: list[tuple[float, float]], skin: Vec, blush: Vec) -> Mesh:
    top = profile[-1][1]
    body = painted(
        lathe(profile, 12), lambda p: mix(skin, blush, smoothstep(0, 0.5, p[1] * 0.5 - p[0]))
    )
    stalk = lathe([(0.012, top), (0.022, top + 0.14), (0, top + 0.14)], 4)
    return body + painted(stalk, lambda _: (0.4, 0.26, 0.12))


def knot() -> Mesh:
    """Gold, darker toward the middle, where little light would reach."""
    coil = tube(torus_knot(turns=2, windings=3, ring=0.42, coil=0.2), 0.095, segments=60, sides=7)
    return painted(
        coil,
        lambda p: mix((0.5, 0.24, 0.07), (1, 0.82, 0.36), smoothstep(0.1, 0.62, math.hypot(*p))),
    )


def on_table(x: float, z: float) -> tuple[float, float]:
    return (0.5 + x / TABLE_RADIUS / 2, 0.5 - z / TABLE_RADIUS / 2)


def table_top() -> Mesh:
    """A square grid bent into a disc, so that its cells are small and even."""

    def point_at(u: float, v: float) -> Vec:
        a, b = 2 * u - 1, 2 * v - 1
        x, y = a * math.sqrt(1 - b * b / 2), b * math.sqrt(1 - a * a / 2)
        return (x * TABLE_RADIUS, 0, -y * TABLE_RADIUS)

    disc = surface(point_at, 16, 16)
    return changed(disc, lambda c: replace(c, uv=on_table(c.position[0], c.position[2])))


def table_edge(top: Mesh) -> Mesh:
    """The half that faces the camera, hung from the top's own rim."""
    rim = sorted(
        {
            c.position
            for face in top
            for c in face
            if c.position[2] >= 0 and math.hypot(*c.position) > TABLE_RADIUS - 1e-4
        }
    )
    moulding = [(1, -0.2), (1.025, -0.06), (1, 0)]

    def point_at(u: float, v: float) -> Vec:
        x, _, z = rim[round(u * (len(rim) - 1))]
        spread, height = moulding[round(v * (len(moulding) - 1))]
        return (x * spread, height, z * spread)

    return surface(point_at, len(rim) - 1, len(moulding) - 1)


def marble(things: Iterable[Mesh]) -> Callable[[float, float], Vec]:
    """A chequer inside a border, darkened beneath the things and where they hide the key light."""
    triangles = [[c.position for c in face] for mesh in things for face in triangulated(mesh)]
    light_x, light_y, light_z = TO_KEY_LIGHT
    cast = [
        [on_table(x - y * light_x / light_y, z - y * light_z / light_y) for x, y, z in triangle]
        for triangle in triangles
    ]
    low = [[on_table(x, z) for x, _, z in t] for t in triangles if t[0][1] < 0.25]
    shadow = blurred(silhouette(cast, TABLE_TEXELS), 1)
    contact = blurred(silhouette(low, TABLE_TEXELS), 4)

    def color_at(u: float, v: float) -> Vec:
        vein = smoothstep(0.05, 0, abs(noise(u * 9 + v * 4, v * 7) - 0.5))
        light = mix((0.92, 0.89, 0.82), (0.82, 0.78, 0.72), vein)
        dark = mix((0.45, 0.48, 0.5), (0.53, 0.56, 0.58), vein)
        waves = [math.sin(math.pi * 8.5 * t) for t in (u * 0.87 + v * 0.5, v * 0.87 - u * 0.5)]
        first, second = (smoothstep(-0.07, 0.07, wave) for wave in waves)
        color = mix(light, dark, first + second - 2 * first * second)
        radius = 2 * math.hypot(u - 0.5, v - 0.5)
        color = mix(color, (0.9, 0.68, 0.3), smoothstep(0.895, 0.905, radius))
        color = mix(color, (0.46, 0.24, 0.13), smoothstep(0.92, 0.93, radius))
        row, column = int(v * TABLE_TEXELS), int(u * TABLE_TEXELS)
        color = mix(color, (color[0] * 0.4, color[1] * 0.45, color[2] * 0.6), shadow[row][column])
        return scale(color, 1 - 0.55 * contact[row][column])

    return color_at


def curtain() -> Mesh:
    def point_at(u: float, v: float) -> Vec:
        x = (u - 0.5) * 8
        phase = math.tau * 8 * u + 1.3 * math.sin(11 * u + 1.5 * v)
        return (x + 0.25 * math.sin(3 * v + 5 * u), v * 5.6 - 3.5, -2.5 + 0.17 * math.sin(phase))

    def velvet(p: Vec) -> Vec:
        glow = smoothstep(5, 0.3, math.hypot(p[0] + 0.3, (p[1] - 0.8) * 1.4))
        return scale((0.85, 0.14, 0.2), glow * (0.8 + 1.2 * (p[2] + 2.5)))

    return painted(surface(point_at, 48, 4), velvet)


def main() -> None:
    things = {
        "vase": standing(vase(), -0.55, -0.45),
        "knot": standing(knot(), 0.85, -0.2, (-90, -18, 0)),
        "gem": standing(flat(triangulated(lathe(GEM, 8, twist=-0.5))), 0.8, 1.15, (49, -100, 0)),
        "pear": standing(fruit(PEAR, (0.6, 0.76, 0.16), (0.92, 0.82, 0.22)), -1.25, 0.35),
        "apple": standing(fruit(APPLE, (0.85, 0.08, 0.1), (1, 0.4, 0.16)), -0.72, 0.95, (0, 0, 10)),
        "orange": standing(lathe(ORANGE, 12), -0.1, 0.72),
    }
    looks: dict[str, Vec | str] = {
        "vase": "porcelain.png",
        "knot": WHITE,
        "gem": (0.1, 0.8, 0.72),
        "pear": WHITE,
        "apple": WHITE,
        "orange": (1, 0.54, 0.08),
        "table": "marble.png",
        "edge": (0.46, 0.24, 0.13),
        "curtain": WHITE,
    }
    top = table_top()
    models = things | {"table": top, "edge": table_edge(top), "curtain": curtain()}
    for name, mesh in models.items():
        write_obj(FOLDER / f"{name}.obj", mesh, "materials.mtl", isinstance(looks[name], str))
    write_mtl(FOLDER / "materials.mtl", looks)
    write_png(FOLDER / "porcelain.png", 64, 128, porcelain)
    write_png(FOLDER / "marble.png", TABLE_TEXELS, TABLE_TEXELS, marble(things.values()))


if __name__ == "__main__":
    main()
