#!/usr/bin/env python3
"""Writes examples/torus.obj, the benchmarks' mesh: 252 vertices and 504 triangles."""

from pathlib import Path

from shapes import torus_knot, triangulated, tube
from wavefront import write_obj

if __name__ == "__main__":
    ring = torus_knot(turns=1, windings=0, ring=1, coil=0)
    torus = tube(ring, radius=0.4, segments=21, sides=12)
    write_obj(Path(__file__).resolve().parent.parent / "torus.obj", triangulated(torus))
