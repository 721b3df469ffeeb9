"""upgrade_seeds.py FOLDER: writes packs of format 1 in FOLDER/upgrade."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from pack_files import format1, node, sample, textures  # noqa: E402

SEEDS = [
    sample(),
    sample(fog=(1500, 2500)),
    sample(focal_length=1500),  # faces cross the edges of the picture
    {**sample(), "sources": b"", "nodes": node(0, 0, 2) + node(1, 0, 2, x=300)},
    {**sample(), **textures((320, 0, 7, 6), (327, 0, 33, 2), (0, 480, 16, 1), (16, 480, 32, 1))},
]

if __name__ == "__main__":
    folder = Path(sys.argv[1]) / "upgrade"
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS):
        (folder / f"seed-{number}").write_bytes(format1(seed))
