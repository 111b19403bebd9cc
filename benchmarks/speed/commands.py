"""Times every command, through the CLI and the Python API, on invented lives of several sizes.

    python -m benchmarks.speed.commands [SIZE ...] [--peer FOLDER]

`comments` and `photos` need the research data, and `photos` YuNet in $PRIVAUDIT_MODELS. FOLDER is a
checkout of another release, whose `scan` is timed too. The seed is not the samples'.
"""

import argparse
import csv
import io
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from itertools import count
from pathlib import Path

from benchmarks.data import DATA, rows
from benchmarks.speed.timing import PRIVAUDIT, Cost, cost_of

SEED = 7
BUSYNESS = {"small": 1, "usual": 11, "large": 112, "photos": 22}
PHOTOS = 2_000
COMMENTS, POSTS_IN_A_COMMENT = 5_000, 4
DRAFT = "We fly to Oslo for ten days on Friday! My sister is minding the flat in Leith."
_TIMED_CALL = """
import sys, time, privaudit
paths, out = sys.argv[2:], sys.argv[1]
{function}
{prepare}
start = time.perf_counter()
{call}
print(time.perf_counter() - start)
"""


def write_inputs(size: str, folder: Path) -> None:
    from benchmarks.samples import facebook, instagram, x
    from benchmarks.samples.life import live
    from benchmarks.samples.write import write_zip

    if size == "comments":
        _write_long_comments(folder / "comments.csv")
        return
    moments, real = live(SEED, BUSYNESS[size]), _real_photos()
    for platform in (facebook, instagram, x):
        files = dict(platform.files(moments))
        for name in [name for name in files if name.endswith(".jpg") and size == "photos"]:
            if not (content := next(real, None)):
                del files[name]
            else:
                files[name] = content
        write_zip(folder / f"{platform.__name__.rpartition('.')[2]}.zip", files.items())
    print(f"\n{size}: {len(moments):,} posts", flush=True)


def _write_long_comments(path: Path) -> None:
    """Real prose of about 2,000 characters each."""
    texts = [row["text"] for row in rows("blogs/posts.csv.gz")]
    with path.open("w", encoding="utf-8", newline="") as stream:
        table = csv.writer(stream)
        table.writerow(["time", "text"])
        for n in range(COMMENTS):
            parts = texts[n * POSTS_IN_A_COMMENT : (n + 1) * POSTS_IN_A_COMMENT]
            table.writerow([1_600_000_000 + 20_011 * n, " ".join(parts)])
    print(f"\ncomments: {COMMENTS:,} long ones", flush=True)


def _real_photos() -> Iterator[bytes]:
    """1024 px photos with about three usable faces each, cropped so that none is a duplicate."""
    from PIL import Image

    originals = sorted((DATA / "wider-val-200/images").glob("*.jpg"))
    for number in range(PHOTOS):
        picture = Image.open(originals[number % len(originals)])
        margin, stream = 2 * (number // len(originals)), io.BytesIO()
        picture.crop((0, margin, picture.width, picture.height)).save(stream, "JPEG", quality=85)
        yield stream.getvalue()


def api_seconds(call: str, out: Path, paths: list[Path], prepare: str = "") -> float:
    """In a fresh process, without the time to import the function."""
    program = _TIMED_CALL.format(function=call.partition("(")[0], prepare=prepare, call=call)
    command = [sys.executable, "-c", program, out, *paths]
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


def show(name: str, cost: Cost, api: float | None = None) -> None:
    called = f"; API {api:.2f} s" if api is not None else ""
    print(f"  {name:<24}{cost}{called}", flush=True)


def time_commands(exports: list[Path], folder: Path, repeats: int, peer: Path | None) -> None:
    copies = (folder / f"copy-{number}" for number in count())

    def row(
        name: str, words: list[object], call: str, prepare: str = "", times: int = repeats
    ) -> None:
        cost = cost_of([*PRIVAUDIT, *words], times, exit_codes=(0, 1, 4))
        show(name, cost, api_seconds(call, next(copies), exports, prepare))

    saved = "audit = privaudit.load_audit()"
    row("inspect", ["inspect", *exports], "privaudit.inspect(paths)")
    row("check", ["check", *exports], "privaudit.check(paths)")
    row("scan", ["scan", *exports], "privaudit.scan(paths)")
    if peer:
        with chdir(peer):
            show(
                "scan, other release", cost_of([*PRIVAUDIT, "scan", "--no-save", *exports], repeats)
            )
    latest = Path(os.environ["PRIVAUDIT_HOME"], "latest-audit.json")
    row("compare", ["compare", latest, latest], "privaudit.compare(audit, audit)", saved)
    row("plan --csv, saved", ["plan", "--csv"], "privaudit.render_plan(audit, 'csv')", saved)
    row("report", ["report"], "privaudit.render(audit)", saved)
    row("report --html", ["report", "--html"], "privaudit.render(audit, 'html')", saved)
    page = subprocess.run([*PRIVAUDIT, "report", "--html"], capture_output=True, check=True).stdout
    print(f"  {'its size':<24}{len(page) / 1e6:.2f} MB")
    row("scrub", ["scrub", *exports, "-o", next(copies)], "privaudit.scrub(paths, out)", times=1)


def time_fixed_commands(folder: Path) -> None:
    from benchmarks.accuracy.pictures.drawing import parcel_photo

    for words in (["--help"], ["explain", "places.home"], ["demo"], ["forget"]):
        show(" ".join(words), cost_of([*PRIVAUDIT, *words]))
    call = f"privaudit.check([], draft={DRAFT!r})"
    cost = cost_of([*PRIVAUDIT, "check", "-"], exit_codes=(0, 1), text=DRAFT)
    show("check a draft", cost, api_seconds(call, folder, []))
    photo = folder / "photo.jpg"
    parcel_photo(["Deliver to:", "Ilse Holtby", "9 Weir Lane", "York YO1 7HH"], SEED, 1080).save(
        photo
    )
    cost = cost_of([*PRIVAUDIT, "check", photo], exit_codes=(1,))
    show("check a photo of a label", cost, api_seconds("privaudit.check(paths)", folder, [photo]))


def main(sizes: list[str], peer: Path | None) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        os.environ["PRIVAUDIT_HOME"] = str(folder / "state")
        time_fixed_commands(folder)
        for size in sizes:
            (inputs := folder / size).mkdir()
            # In a process of its own, whose memory does not count towards the commands'.
            subprocess.run(
                [sys.executable, "-m", __spec__.name, "--write", size, inputs], check=True
            )
            exports = sorted(inputs.iterdir())
            if size == "photos":
                cached = [*PRIVAUDIT, "scan", *exports, "--cache", folder / "cache"]
                show(f"scan, {PHOTOS:,} photos", cost_of(cached, 1))
                show("again, from the cache", cost_of(cached, 1))
            else:
                time_commands(exports, inputs, 1 if size in ("large", "comments") else 2, peer)
            shutil.rmtree(inputs)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--write"]:
        write_inputs(sys.argv[2], Path(sys.argv[3]))
    else:
        parser = argparse.ArgumentParser(description=__doc__)
        parser.add_argument("sizes", nargs="*", default=["small", "usual", "large", "comments"])
        parser.add_argument("--peer", type=Path)
        main(**vars(parser.parse_args()))
