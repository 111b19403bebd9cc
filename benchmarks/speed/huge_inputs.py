"""Inspects the largest real exports, and times the refusal of what is past each limit.

    python -m benchmarks.speed.huge_inputs [takeout] [videos] [limits]

It needs Linux and about 1 GB of disk. Refusals run under a cap of 1 GB on the address space.
"""

import gzip
import io
import json
import multiprocessing
import random
import struct
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.speed.timing import PRIVAUDIT, cost_of
from privaudit.archive.limits import MAX_ARCHIVE_MEMBERS, MAX_FOLDER_MEMBERS, MIB

_PARTS = 40
_ALBUM = "Takeout/Google Photos/Photos from {year}"
_RECORDS = "Takeout/Timeline/Records.json"
_FIRST_FIX = b'{"locations":[{"latitudeE7":1,"activity":'
_CAPPED = ("sh", "-c", 'ulimit -v 1000000; exec "$@" 2>"$0"')
Writer = Callable[[Path], None]


def _sidecar(name: str, number: int) -> bytes:
    stamp = {"timestamp": str(1_400_000_000 + number * 2000), "formatted": "a date, spelled out"}
    place = {"latitude": 53.8 + number % 97 / 1e3, "longitude": -1.5, "altitude": 80.0}
    fields = {"title": name, "description": "", "imageViews": "3", "url": "https://" + "x" * 70}
    fields_of_file = {"photoTakenTime": stamp, "geoData": place, "geoDataExif": place}
    return json.dumps({**fields, "creationTime": stamp, **fields_of_file}, indent=2).encode()


def _library(members: int, part: int) -> Iterator[tuple[str, bytes]]:
    """Each photo's sidecar is in another part than the photo."""
    from PIL import Image

    Image.new("RGB", (64, 48), "teal").save(jpeg := io.BytesIO(), "JPEG")
    for number in range(members // 2):
        name = f"PXL_{number:018d}.jpg"
        path = f"{_ALBUM.format(year=2014 + number // 16_000)}/{name}"
        if number % _PARTS == part:
            yield path, jpeg.getvalue() + name.encode()
        elif (number + 1) % _PARTS == part:
            yield f"{path}.supplemental-metada.json", _sidecar(name, number)


def _write_takeout(members: int, extension: str, folder: Path) -> None:
    folder.mkdir()
    for part in range(_PARTS):
        path = folder / f"takeout-20240516T230250Z-{part + 1:03d}.{extension}"
        if extension == "zip":
            _write_zip(((name, [data]) for name, data in _library(members, part)), path)
        else:
            entries = (_tar_entry(name, data) for name, data in _library(members, part))
            _write_tgz([*entries, bytes(1024)], path)


def _write_zip(files: Iterable[tuple[str, Iterable[bytes]]], path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=6) as archive:
        for name, blocks in files:
            with archive.open(name, "w") as entry:
                entry.writelines(blocks)


def _tar_entry(name: str, data: bytes) -> bytes:
    entry = tarfile.TarInfo(name)
    entry.size = len(data)
    return entry.tobuf() + data + bytes(-len(data) % 512)


def _write_tgz(blocks: Iterable[bytes], path: Path) -> None:
    with gzip.open(path, "wb", compresslevel=6) as file:
        file.writelines(blocks)


def _write_videos(path: Path) -> None:
    """10 GB of videos with their index at the end, where only inflating them all would find it."""
    start = b"\0\0\0\x10ftypmp42\0\0\0\0" + struct.pack(">I4s", 500 * MIB + 8, b"mdat")
    files: list[tuple[str, Iterable[bytes]]] = []
    for number in range(20):
        name = f"{_ALBUM.format(year=2020)}/{number}.mp4"
        files.append((name, [start, *[bytes(MIB)] * 500, b"\0\0\0\x08moov"]))
        files.append((f"{name}.json", [_sidecar(f"{number}.mp4", number)]))
    _write_zip(files, path)


def _write_directory(entries: int, path: Path) -> None:
    """A zip whose directory repeats one entry, and whose last record admits to only that one."""
    _write_zip([("a" * 60, [b"1"])], path)
    data = path.read_bytes()
    start, end = data.index(b"PK\1\2"), data.index(b"PK\5\6")
    with path.open("wb") as file:
        file.write(data[:start])
        file.writelines([data[start:end] * 1000] * (entries // 1000))
        file.write(b"PK\5\6" + struct.pack("<4H2IH", 0, 0, 1, 1, file.tell() - start, start, 0))


def _write_links(folder: Path) -> None:
    """Hard links, which take next to no disk."""
    for number in range(MAX_FOLDER_MEMBERS // 10_000 + 1):
        (inner := folder / str(number)).mkdir(parents=True)
        (first := inner / "a").touch()
        for name in range(10_000):
            (inner / str(name)).hardlink_to(first)


def _write_zeros(path: Path) -> None:
    """100 GB in files of 100 MB, each a gzip stream of its own."""
    path.write_bytes(gzip.compress(_tar_entry("a.json", bytes(100 * MIB))) * 1000)


def _write_many(path: Path) -> None:
    rng = random.Random(1)
    names = (f"{rng.random()}.json" for _ in range(MAX_ARCHIVE_MEMBERS + 1))
    _write_tgz((_tar_entry(name, b"{}") for name in names), path)


def _write_records(repeated: bytes, mebibytes: int, path: Path) -> None:
    _write_zip([(_RECORDS, [_FIRST_FIX, *[repeated * MIB] * mebibytes])], path)


def _write_sparse(path: Path) -> None:
    with path.open("wb") as file:
        file.write(_FIRST_FIX)
        file.truncate(17 * 2**30)


_CASES: dict[str, dict[str, Writer]] = {
    "takeout": {
        f"{members:,} members in {_PARTS} parts, {kind}": partial(_write_takeout, members, kind)
        for members, kind in ((27_000, "zip"), (270_000, "zip"), (270_000, "tgz"))
    },
    "videos": {"10 GB of videos, zip": _write_videos},
    "limits": {
        "inflated bytes, zip": partial(_write_records, b" ", 2000),
        "inflated bytes, tgz": _write_zeros,
        "members, zip": partial(_write_directory, 2_000_000),
        "members, tgz": _write_many,
        "members, folder": _write_links,
        "directory of 850 MB, zip": partial(_write_directory, 8_000_000),
        "data file of 17 GiB": _write_sparse,
        "record of 500 MB, zip": partial(_write_records, b"1", 500),
        "nesting, zip": partial(_write_records, b"[", 100),
    },
}


def _measure(title: str, write: Writer, is_refused: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, errors = Path(folder, "input"), Path(folder, "errors")
        # Another process writes it, since this one's size would count into the peak.
        writer = multiprocessing.Process(target=write, args=(path,))
        writer.start()
        writer.join()
        command = [*PRIVAUDIT, "inspect", path]
        if is_refused:
            cost = cost_of([*_CAPPED, errors, *command], repeats=1, exit_codes=[3])
            if "limit" not in errors.read_text():
                raise SystemExit(f"{title}: refused for another reason. {errors.read_text()}")
        else:
            cost = cost_of(command, repeats=1)
        print(f"{title}: {cost}, exit code {cost.exit_code}", flush=True)


def main() -> None:
    for group in sys.argv[1:] or _CASES:
        for title, write in _CASES[group].items():
            _measure(title, write, is_refused=group == "limits")


if __name__ == "__main__":
    main()
