"""What `scan` tells of drawn documents, real plates and ordinary photos."""

import argparse
from collections import defaultdict

from benchmarks.accuracy.faces_data import wider_photos
from benchmarks.accuracy.pictures.generator import examples
from benchmarks.accuracy.pictures.people import FOLDS
from benchmarks.accuracy.pictures.scoring import RIGHT, findings_of, is_alarm, is_right, scanned
from benchmarks.data import DATA, rows

_LEGIBLE = 14
_EACH_LAYOUT = {"development": 3, "held-out": 12}


def share(results: list[bool]) -> str:
    return f"{sum(results)} of {len(results)} ({sum(results) / len(results):.1%})"


def documents(fold: str) -> None:
    results = defaultdict(list)
    for example in examples(fold, _EACH_LAYOUT[fold]):
        kind = example.layout.kind
        right = is_right(example, scanned(example, is_named=True))
        if kind not in RIGHT:
            results["quiet, as they should be"].append(right)
            results[f"  {kind} quiet"].append(right)
        elif example.letters < _LEGIBLE:
            results[f"right, with letters under {_LEGIBLE} px"].append(right)
        else:
            results["right"].append(right)
            results[f"  {kind} right"].append(right)
            unnamed = is_right(example, scanned(example, is_named=False))
            results["right, under a pseudonym"].append(unnamed)
    for title in sorted(results, key=lambda title: title.startswith(" ")):
        print(f"{title}: {share(results[title])}")


def plates(fold: str) -> None:
    """The labels write O for 0 at times, as many plates do, so those two count as one."""
    results, others = defaultdict(list), 0
    for row in rows("plates/plates.csv")[FOLDS.index(fold) :: 2]:
        findings = findings_of(DATA / "plates" / "images" / row["file"])
        read = [
            f.revealed["value"].replace("O", "0") for f in findings if f.rule == "picture.plate"
        ]
        results[row["region"]].append(row["plate"].replace("O", "0") in read)
        results[f"{row['region']}, whatever the characters"].append(bool(read))
        others += any(map(is_alarm, findings))
    for region, found in results.items():
        print(f"plates, {region}: {share(found)}")
    print(f"plate photos with a finding at medium or above: {others}")


def ordinary(fold: str) -> None:
    findings = [findings_of(path) for path in wider_photos()[FOLDS.index(fold) :: 2]]
    print(f"ordinary photos, medium or above: {share([any(map(is_alarm, f)) for f in findings])}")
    print(f"ordinary photos, any finding: {share(list(map(bool, findings)))}")


def main() -> None:
    parts = {part.__name__: part for part in (documents, plates, ordinary)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fold", choices=FOLDS, default="held-out")
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    for name, part in parts.items():
        if arguments.only in (None, name):
            part(arguments.fold)


if __name__ == "__main__":
    main()
