"""How much accounting for unread files adds to `inspect`, as a share of its CPU time."""

import json
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

import privaudit
from benchmarks.speed.location_history import write_records
from benchmarks.speed.x_archive import write_archive
from privaudit.importers import loading
from privaudit.importers.ledger import Ledger

THREADS = 10_000
PRIVATE_FILES = 500


def write_facebook(path: Path) -> Path:
    """Many small members, and as many files that no reader takes as a real export has."""
    thread = {"messages": [{"timestamp_ms": 1_700_000_000_000, "content": "See you there"}] * 30}
    log = [{"timestamp": 1_700_000_000, "title": "You searched for a bakery near you"}] * 1_000
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(THREADS):
            name = f"your_facebook_activity/messages/inbox/a_{number}/message_1.json"
            archive.writestr(name, json.dumps(thread))
        for number in range(PRIVATE_FILES):
            archive.writestr(f"logged_information/log{number}.json", json.dumps(log))
    return path


def measure(title: str, path: Path) -> None:
    spent = 0.0

    def timed(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            nonlocal spent
            start = time.process_time()
            result = function(*arguments)
            spent += time.process_time() - start
            return result

        return call

    start = time.process_time()
    with (
        patch.object(loading, "_swept", timed(loading._swept)),
        patch.object(Ledger, "watched", timed(Ledger.watched)),
    ):
        privaudit.inspect([path])
    rest = time.process_time() - start - spent
    print(f"{title}: {rest:.2f} s, and the sweep adds {spent / rest:.1%}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_archive(folder / "x", 50_000)
        write_records(folder / "Records.json", 200_000)
        measure("X, 50,000 posts", folder / "x.zip")
        measure("Google, 200,000 positions", folder / "Records.json")
        measure(f"Facebook, {THREADS:,} chats", write_facebook(folder / "facebook.zip"))


if __name__ == "__main__":
    main()
