"""Times the reading of large models. Takes the paths of one or more builds of the command."""

import subprocess
import sys
import tempfile
from pathlib import Path

from scaling import measure

ROUNDS = 5


def write_materials(folder: Path, count: int) -> Path:
    """A triangle for each."""
    library = [f"newmtl m{i}\nKd {i / count} 0.5 0.5" for i in range(count)]
    faces = [f"v {i} 0 0\nv {i + 1} 0 0\nv {i} 1 0\nusemtl m{i}\nf -3 -2 -1" for i in range(count)]
    (folder / "many.mtl").write_text("\n".join(library))
    (folder / "many.obj").write_text("\n".join(["mtllib many.mtl", *faces]))
    return folder / "many.obj"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Written by another process, since a child's peak memory starts from its parent's.
        script = "from reading import *; from scaling import write_model; f = Path(sys.argv[1]); "
        script += "write_model(f, 200_000); write_materials(f, 19_000)"
        subprocess.run([sys.executable, "-Bc", script, name], cwd=Path(__file__).parent, check=True)
        for label, model in ("200,000 triangles", "model.obj"), ("19,000 materials", "many.obj"):
            # An output that is one of the inputs is refused as soon as the model has been read.
            output = folder / f"{model}.png"
            output.symlink_to(model)
            for program in sys.argv[1:]:
                command = [program, "render", str(folder / model), "-o", str(output)]
                seconds, memory = min(measure(command, status=1) for _ in range(ROUNDS))
                print(f"{label:18} {seconds * 1000:5.0f} ms {memory:5.0f} MiB  {program}")


if __name__ == "__main__":
    main()
