"""Writes OBJ and MTL files."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from shapes import Mesh
from vectors import Vec


def numbers(values: Iterable[float], decimals: int) -> str:
    return " ".join(f"{round(value, decimals) + 0.0:g}" for value in values)


def write_obj(path: Path, mesh: Mesh, library: str | None = None, textured: bool = False) -> None:
    """The object, and its material in `library`, are named after the file."""
    tables: dict[str, dict[str, int]] = {"v": {}, "vt": {}, "vn": {}}

    def index(kind: str, text: str) -> str:
        return str(tables[kind].setdefault(text, len(tables[kind]) + 1))

    faces = []
    for face in mesh:
        corners = []
        for c in face:
            color = f" {numbers(c.color, 2)}" if c.color else ""
            position = index("v", numbers(c.position, 4) + color)
            uv = index("vt", numbers(c.uv, 5)) if textured else ""
            corners.append(f"{position}/{uv}/{index('vn', numbers(c.normal, 3))}")
        faces.append("f " + " ".join(corners))

    lines = [f"o {path.stem}"]
    lines += [f"{kind} {text}" for kind, table in tables.items() for text in table]
    if library:
        lines = [f"mtllib {library}", *lines, f"usemtl {path.stem}"]
    path.write_text("\n".join(lines + faces) + "\n", newline="\n")


def write_mtl(
    path: Path, materials: Mapping[str, Vec | str], extras: Mapping[str, str] | None = None
) -> None:
    """Each material is a colour or the name of an image, and may have an extra line."""
    blocks = [
        f"newmtl {name}\n"
        + (f"Kd 1 1 1\nmap_Kd {look}\n" if isinstance(look, str) else f"Kd {numbers(look, 3)}\n")
        + (f"{extras[name]}\n" if extras and name in extras else "")
        for name, look in materials.items()
    ]
    path.write_text("\n".join(blocks), newline="\n")
