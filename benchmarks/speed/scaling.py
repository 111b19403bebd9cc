"""What the plan adds to a check, on the shapes that have the most findings to try.

python -m benchmarks.speed.scaling
"""

import csv
import random
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.samples.words import sentence
from benchmarks.speed.timing import PRIVAUDIT, cost_of

START, WEEK, VISITS = 1_672_617_600, 604_800, 50
Row = tuple[float, float, float, str]


def weekly_venues(count: int, dice: random.Random) -> list[Row]:
    """Each venue is visited at its own hour of the week."""
    rows = []
    for _ in range(count // VISITS):
        lat, lon = 53.8 + dice.uniform(-0.1, 0.1), -1.55 + dice.uniform(-0.2, 0.2)
        first = START + dice.randrange(7) * 86_400 + dice.randrange(8, 21) * 3_600
        rows += [(first + n * WEEK + dice.uniform(0, 1_800), lat, lon, "") for n in range(VISITS)]
    return rows


def one_life(dice: random.Random) -> list[Row]:
    """Evenings at one home and days at one office, with words."""
    rows = []
    for _ in range(300):
        hour, lat, lon = dice.choice([(22, 53.82, -1.57), (11, 53.79, -1.54)])
        time = START + dice.randrange(700) * 86_400 + dice.gauss(hour, 1) * 3_600
        rows.append((time, dice.gauss(lat, 1e-4), dice.gauss(lon, 1e-4), sentence(dice)))
    return rows


def write(path: Path, rows: list[Row]) -> Path:
    with path.open("w", newline="") as stream:
        table = csv.writer(stream)
        table.writerow(["time", "lat", "lon", "text", "audience"])
        for time, *rest in rows:
            table.writerow([datetime.fromtimestamp(int(time), UTC).isoformat(), *rest, "public"])
    return path


def cpu_seconds(*arguments: object) -> float:
    return cost_of([*PRIVAUDIT, *arguments], 1, exit_codes=(0, 1)).cpu_seconds


def main() -> None:
    dice = random.Random(0)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lives = [write(folder / f"life{n}.csv", one_life(dice)) for n in range(12)]
        shapes = {
            f"{count:,} check-ins": [write(folder / f"{count}.csv", weekly_venues(count, dice))]
            for count in (2_000, 10_000, 20_000)
        }
        for title, paths in (shapes | {"3 accounts": lives[:3], "12 accounts": lives}).items():
            check, scan = cpu_seconds("check", *paths), cpu_seconds("scan", "--no-save", *paths)
            print(f"{title}: check {check:.1f} s, scan {scan:.1f} s ({scan / check:.1f} times)")


if __name__ == "__main__":
    main()
