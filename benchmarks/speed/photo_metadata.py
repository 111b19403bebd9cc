"""Reads 2,000 photos with privaudit and with `exiftool -fast2`, and checks that they agree.

    python -m benchmarks.speed.photo_metadata

The photos are the camera originals in ../shared/exports/photos (JPEG and HEIC, with maker notes,
previews and XMP), each made distinct by another time of day.
"""

import json
import re
import shutil
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.data import DATA
from benchmarks.speed.timing import PRIVAUDIT, cost_of
from privaudit.archive.tree import Member
from privaudit.media.metadata import Metadata, read_metadata

PHOTOS = 2000
TARGET = 5
ORIGINALS = DATA.parent / "exports" / "photos"
_TIME_OF_DAY = re.compile(rb"(?<=\d{4}:\d\d:\d\d )\d\d:\d\d:\d\d")
# Only the fields that privaudit reads, which is faster than printing them all.
_TAGS = (
    *("Composite:GPSLatitude", "Composite:GPSLongitude", "DateTimeOriginal", "OffsetTimeOriginal"),
    *("Model", "SerialNumber", "OwnerName", "Artist", "ImageSize", "RegionInfo", "PersonInImage"),
)


def write_photos(folder: Path) -> None:
    paths = sorted(
        path for path in ORIGINALS.rglob("*") if path.suffix.lower() in (".jpg", ".heic")
    )
    dated = [
        (path, pieces) for path in paths if (pieces := _TIME_OF_DAY.split(path.read_bytes()))[1:]
    ]
    if not dated:
        raise SystemExit("Needs the sample photos in ../shared/exports/photos.")
    for number in range(PHOTOS):
        path, pieces = dated[number % len(dated)]
        clock = b"12:%02d:%02d" % divmod(number, 60)
        (folder / f"IMG_{number:04d}{path.suffix}").write_bytes(clock.join(pieces))


def read_all(folder: Path) -> list[Metadata]:
    return [
        read_metadata(Member(path.name, path.stat().st_size, partial(path.open, "rb")))
        for path in sorted(folder.iterdir())
    ]


def seconds_to_read(folder: Path) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    read_all(folder)
    return time.perf_counter() - wall, time.process_time() - cpu


def count_agreeing(folder: Path, exiftool: list[str]) -> int:
    rows = json.loads(subprocess.run(exiftool, capture_output=True, check=True).stdout)
    theirs = {Path(row["SourceFile"]).name: row for row in rows}

    def agrees(ours: Metadata) -> bool:
        row = theirs[ours.member]
        position = row.get("GPSLatitude") or 0, row.get("GPSLongitude") or 0
        pairs = zip(ours.position or (0, 0), position, strict=True)
        return not ours.damage and all(abs(one - other) < 1e-6 for one, other in pairs)

    return sum(map(agrees, read_all(folder)))


def main() -> None:
    if not shutil.which("exiftool"):
        raise SystemExit("Needs exiftool on the PATH.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_photos(folder)
        exiftool = ["exiftool", "-n", "-json", *(f"-{tag}" for tag in _TAGS), name]
        # With -fast2 it misses the positions in most HEIC files, so it is compared without.
        print(f"Same position as exiftool: {count_agreeing(folder, exiftool):,} of {PHOTOS:,}")
        peer = cost_of([*exiftool, "-fast2"], repeats=2)
        command = cost_of([*PRIVAUDIT, "inspect", folder])
        function = min(seconds_to_read(folder) for _ in range(3))
    print(f"exiftool -fast2    {peer.seconds:.2f} s ({peer.cpu_seconds:.2f} s CPU)")
    for label, (wall, cpu) in (
        ("privaudit inspect", (command.seconds, command.cpu_seconds)),
        ("read_metadata", function),
    ):
        print(
            f"{label:18} {wall:.2f} s ({cpu:.2f} s CPU): {peer.seconds / wall:.1f} times as fast "
            f"({peer.cpu_seconds / cpu:.1f} by CPU; target {TARGET})"
        )


if __name__ == "__main__":
    main()
