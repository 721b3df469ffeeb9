"""Times `gtelight render` on textured models of growing size. Takes the command's path."""

import math
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

TEXTURE = next((Path(__file__).resolve().parents[2] / "examples/still-life").glob("*.png"))
ROUNDS = 3


def write_model(folder: Path, triangles: int) -> Path:
    """A rippled torus with no normals, so that the importer makes them."""
    rings, sides = round(math.sqrt(triangles * 0.8)), round(math.sqrt(triangles / 3.2))
    lines = ["mtllib model.mtl", "usemtl textured"]
    for ring in range(rings + 1):
        for side in range(sides + 1):
            around, across = math.tau * ring / rings, math.tau * side / sides
            tube = 0.4 + 0.05 * math.sin(9 * around)
            reach = 1 + tube * math.cos(across)
            x, z = reach * math.cos(around), reach * math.sin(around)
            lines.append(f"v {x:.6f} {tube * math.sin(across):.6f} {z:.6f}")
            lines.append(f"vt {ring / rings:.6f} {side / sides:.6f}")
            if ring and side:
                last = ring * (sides + 1) + side + 1
                corners = (last - sides - 2, last - sides - 1, last, last - 1)
                lines.append("f " + " ".join(f"{corner}/{corner}" for corner in corners))
    (folder / "model.mtl").write_text("newmtl textured\nmap_Kd model.png\n")
    shutil.copy(TEXTURE, folder / "model.png")
    (folder / "model.obj").write_text("\n".join(lines) + "\n")
    return folder / "model.obj"


def measure(command: list[str], status: int = 0) -> tuple[float, float]:
    """Seconds of processor time, and peak MiB. It must end with `status`."""
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL if status else None)
    _, ending, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(ending) != status:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    print("triangles  seconds  peak MiB")
    with tempfile.TemporaryDirectory() as name:
        for triangles in (10_000, 30_000, 100_000):
            model = write_model(Path(name), triangles)
            command = [sys.argv[1], "render", str(model), "-o", f"{name}/out.png", *sys.argv[2:]]
            seconds, memory = min(measure(command) for _ in range(ROUNDS))
            print(f"{triangles:9}  {seconds:7.2f}  {memory:8.0f}")


if __name__ == "__main__":
    main()
