"""Reading text, beside RapidOCR's defaults: `python -m benchmarks.speed.pictures`. For Linux."""

import argparse
import os
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.accuracy.faces_data import wider_photos
from benchmarks.speed.faces import Pipeline, side_by_side, twelve_megapixels
from benchmarks.speed.timing import PRIVAUDIT
from privaudit.media.pixels.extractors import Search, extract
from privaudit.media.pixels.models import choose_detector

_COPIES = 10


def ours(content: bytes) -> int:
    """Codes are searched for as well, which the peer does not do."""
    return sum(len(each.boxes) for each in extract(content, (), Search(text=True)).inscriptions)


def load_peer() -> Pipeline:
    """On one thread, as the product runs."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    threads = {f"EngineConfig.onnxruntime.{kind}_op_num_threads": 1 for kind in ("intra", "inter")}
    engine = RapidOCR(params=threads | {"Global.log_level": "error"})
    return lambda content: len(engine(content).txts or ())


def peer() -> None:
    pipelines = {"RapidOCR": load_peer(), "privaudit": ours}
    contents = [path.read_bytes() for path in wider_photos()]
    for pipeline in pipelines.values():
        next(filter(pipeline, contents))  # Loads the models.
    side_by_side("1024 px", pipelines, contents, "lines")
    large = list(map(twelve_megapixels, wider_photos()[5::25]))
    side_by_side("12 megapixels", pipelines, large, "lines")


def album() -> None:
    """A whole scan on two cores. The copies differ by a byte after the picture's end."""
    with tempfile.TemporaryDirectory() as folder:
        for copy in range(_COPIES):
            for path in wider_photos():
                Path(folder, f"{copy}-{path.name}").write_bytes(path.read_bytes() + bytes([copy]))
        scan = [*PRIVAUDIT, "scan", folder, "--no-save", "--jobs", "2"]
        start, peak, earlier = time.perf_counter(), 0, sum(os.times()[2:4])
        with subprocess.Popen(scan, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                peak = max(peak, _resident_bytes(process.pid))
                time.sleep(0.2)
        seconds, spent = time.perf_counter() - start, sum(os.times()[2:4]) - earlier
    if process.returncode:
        raise SystemExit(f"The scan ended with exit code {process.returncode}.")
    print(
        f"{_COPIES * len(wider_photos())} photos, text and {choose_detector().name}: "
        f"{seconds:.0f} s ({spent:.0f} s CPU), "
        f"{peak >> 20} MB in all processes"
    )


def _resident_bytes(pid: int) -> int:
    """With its children."""
    total = 0
    with suppress(OSError):  # It may end at any moment.
        total = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        for status in Path("/proc").glob("[0-9]*/stat"):
            if int(status.read_text().rpartition(")")[2].split()[1]) == pid:
                total += _resident_bytes(int(status.parent.name))
    return total


def main() -> None:
    parts = {part.__name__: part for part in (album, peer)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for name, part in parts.items():
        if only in (None, name):
            part()


if __name__ == "__main__":
    main()
