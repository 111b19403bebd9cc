"""Scans a Records.json of a million points, beside `json.load` and google-takeout-parser.

    python -m benchmarks.speed.location_history [--points N] [--peer PYTHON]

PYTHON is the interpreter of an environment that has google-takeout-parser and orjson.
3,600,000 points make a file of 1.5 GB; above two million only privaudit is run.
"""

import argparse
import json
import random
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.speed.timing import PRIVAUDIT, cost_of

_START = 1_400_000_000
_YEARS = 8
_HOME, _WORK = (538391200, -14987300), (537964800, -15478500)
_MOST_POINTS_FOR_PEERS = 2_000_000
_LOAD = "import json, sys; json.load(open(sys.argv[1], encoding='utf-8'))"
# Each reader times itself, so that neither is charged for its imports.
_TIMED = """
import pathlib, sys, time
{imports}
path = pathlib.Path(sys.argv[1])
start = time.process_time()
count = {count}
with open(sys.argv[2], "a") as log:
    print(time.process_time() - start, count, file=log)
"""
_OURS = _TIMED.format(
    imports="from privaudit.importers.google import PLUGINS\n"
    "from privaudit.importers.loading import load_exports",
    count="sum(len(t.times) for t in load_exports([path], PLUGINS).__enter__()[0].account.tracks)",
)
_PEER = _TIMED.format(
    imports="from google_takeout_parser.parse_json import _parse_location_history",
    count="sum(1 for _ in _parse_location_history(path))",
)


def _template(has_activity: bool) -> str:
    fix: dict[str, object] = {"latitudeE7": "@d", "longitudeE7": "@d", "accuracy": "@d"}
    if has_activity:
        kinds = ("STILL", "ON_FOOT", "WALKING", "IN_VEHICLE", "UNKNOWN")
        guesses = [{"type": kind, "confidence": 20} for kind in kinds]
        fix["activity"] = [{"activity": guesses, "timestamp": "2020-01-01T00:00:00.000Z"}]
    fix |= {"source": "WIFI", "deviceTag": 1184882232, "timestamp": "%s"}
    return json.dumps(fix, indent=2).replace('"@d"', "%d").replace("\n", "\n  ")


def write_records(path: Path, points: int) -> None:
    """A commuter's fixes, laid out as Google does, of about 420 bytes each."""
    rng = random.Random(1)
    templates = _template(False), _template(True)
    with path.open("w", encoding="utf-8") as file:
        file.write('{\n  "locations": [')
        for number in range(points):
            clock = datetime.fromtimestamp(_START + number * _YEARS * 31_557_600 / points, UTC)
            hour = clock.hour + clock.minute / 60
            away = min(max(min(hour - 8, 18 - hour), 0), 1) if clock.weekday() < 5 else 0
            lat, lon = (
                home + (work - home) * away + rng.gauss(0, 1200)
                for home, work in zip(_HOME, _WORK, strict=True)
            )
            time = clock.isoformat(timespec="milliseconds").replace("+00:00", "Z")
            fix = templates[rng.random() < 0.46] % (lat, lon, rng.randrange(5, 60), time)
            file.write(", " + fix if number else fix)
        file.write("]\n}")


def _reading(python: str, script: str, path: Path, points: int) -> float:
    log = path.with_suffix(".log")
    log.unlink(missing_ok=True)
    cost = cost_of([python, "-c", script, path, log])
    runs = [line.split() for line in log.read_text().splitlines()]
    if any(int(count) != points for _, count in runs):
        raise SystemExit("A reader lost points.")
    seconds = min(float(seconds) for seconds, _ in runs)
    print(f"{seconds:.2f} s CPU, {cost.peak_mb:.0f} MB")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, default=1_000_000)
    parser.add_argument("--peer")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "Records.json")
        write_records(path, options.points)
        print(f"{options.points:,} points, {path.stat().st_size / 1e6:,.0f} MB")
        scan = cost_of([*PRIVAUDIT, "scan", "--no-save", path])
        print(f"privaudit scan: {scan}")
        if options.points > _MOST_POINTS_FOR_PEERS:
            return
        load = cost_of([sys.executable, "-c", _LOAD, path])
        print(f"json.load: {load}; the scan takes {scan.cpu_seconds / load.cpu_seconds:.0%} of it")
        if options.peer:
            print("reading, privaudit:", end=" ")
            ours = _reading(sys.executable, _OURS, path, options.points)
            print("reading, google-takeout-parser:", end=" ")
            theirs = _reading(options.peer, _PEER, path, options.points)
            print(f"privaudit reads {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
