"""The public research data, which lies beside the checkout and is never shipped."""

import csv
import gzip
import os
from pathlib import Path

_BESIDE_THE_CHECKOUT = Path(__file__).resolve().parents[2] / "shared" / "data"
DATA = Path(os.environ.get("PRIVAUDIT_DATA", _BESIDE_THE_CHECKOUT))


def rows(name: str) -> list[dict[str, str]]:
    """A table such as "blogs/posts.csv.gz"."""
    path = DATA / name
    if not path.is_file():
        raise SystemExit(f"This benchmark needs {name}. Set PRIVAUDIT_DATA to its folder.")
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))
