"""The CPU time of `scrub` beside that of `scan`, on each sample export."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import privaudit
from privaudit.samples import sample_exports


def _seconds(run: Callable[[], object]) -> float:
    start = time.process_time()
    run()
    return time.process_time() - start


def main() -> None:
    for path in sample_exports():
        scan = partial(privaudit.scan, path, jobs=1)
        scan()  # Loads the libraries and models, which both commands need.
        with tempfile.TemporaryDirectory() as folder:
            scrub = partial(privaudit.scrub, path, Path(folder, "copy"), jobs=1)
            scanned, scrubbed = _seconds(scan), _seconds(scrub)
        ratio = scrubbed / scanned
        print(f"{path.name:16} scan {scanned:5.1f} s, scrub {scrubbed:5.1f} s: {ratio:.2f} times")


if __name__ == "__main__":
    main()
