"""Times a scan, and the choice of whom to rate, with 5,000 friends and 50,000 strangers.

python -m benchmarks.speed.friends
"""

import csv
import json
import os
import random
import tempfile
from pathlib import Path

from benchmarks.speed.timing import PRIVAUDIT, cost_of

FRIENDS, STRANGERS, CIRCLE = 5_000, 50_000, 250


def write_inputs(folder: Path) -> tuple[Path, Path]:
    """An invented Facebook export, and a graph in which strangers have one to five links."""
    dice, export, graph = random.Random(0), folder / "export", folder / "graph.csv"
    friends = [{"name": f"Friend {n}", "timestamp": 1_400_000_000 + n} for n in range(FRIENDS)]
    listing = export / "connections/friends/your_friends.json"
    listing.parent.mkdir(parents=True)
    listing.write_text(json.dumps({"friends_v2": friends}))

    def profile() -> list[str]:
        return [f"Place {int(dice.paretovariate(0.6))}" for _ in range(3)]

    with graph.open("w", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["person", "friend", "hometown", "school", "employer"])
        writer.writerows([friend["name"], "me", *profile()] for friend in friends)
        for stranger in range(STRANGERS):
            first = dice.randrange(0, FRIENDS, CIRCLE)
            for link, friend in enumerate(dice.sample(range(CIRCLE), dice.randint(1, 5))):
                about = [] if link else profile()
                writer.writerow([f"Stranger {stranger}", f"Friend {first + friend}", *about])
    return export, graph


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["PRIVAUDIT_HOME"] = str(folder / "state")
        export, graph = write_inputs(folder)
        inputs, sheet = [export, "--graph", graph], folder / "ratings.csv"
        scan = [*PRIVAUDIT, "scan", *inputs, "--no-save"]
        print("scan without ratings:", cost_of(scan))
        choosing = cost_of([*PRIVAUDIT, "label", *inputs, "--template", sheet], repeats=1)
        print("choosing 60 strangers:", choosing)
        header, *rows = csv.reader(sheet.read_text("utf-8-sig").splitlines())
        with sheet.open("w", newline="") as stream:
            rated = ([*row[:3], 1 + number % 3, row[4]] for number, row in enumerate(rows))
            csv.writer(stream).writerows([header, *rated])
        cost_of([*PRIVAUDIT, "label", *inputs, "--csv", sheet], repeats=1)
        print("scan with 60 ratings:", cost_of(scan))


if __name__ == "__main__":
    main()
