"""`plan` beside a scan without one, on linked exports of about 100,000 posts."""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.samples.write import write_samples
from benchmarks.speed.timing import PRIVAUDIT, cost_of

_BUSYNESS = 113


def report() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # In another process, whose size is then not counted into the commands' peaks.
        with ProcessPoolExecutor(1) as writer:
            exports = writer.submit(write_samples, Path(folder), 0, _BUSYNESS).result()
        check = cost_of([*PRIVAUDIT, "check", *exports], exit_codes=(1,))
        plan = cost_of([*PRIVAUDIT, "plan", *exports])
    print(f"check: {check}\nplan: {plan}\n{plan.cpu_seconds / check.cpu_seconds:.1f} times the CPU")
