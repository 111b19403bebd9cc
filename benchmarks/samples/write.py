"""Packs the invented exports as the platforms deliver them."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

from benchmarks.samples import album, facebook, instagram, reddit, x
from benchmarks.samples.life import live

_WRITERS = {"facebook.zip": facebook.files, "instagram.zip": instagram.files, "x.zip": x.files}


def write_samples(folder: Path, seed: int = 0, busyness: int = 1) -> list[Path]:
    moments = live(seed, busyness)
    exports = [write_zip(folder / name, files(moments)) for name, files in _WRITERS.items()]
    exports.append(write_zip(folder / "photos.zip", album.files(seed)))
    return [*exports, write_zip(folder / "reddit.zip", reddit.files())]


def write_zip(path: Path, files: Iterable[tuple[str, bytes]]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in dict(files).items():
            entry = zipfile.ZipInfo(name, (2024, 12, 23, 12, 0, 0))
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return path
