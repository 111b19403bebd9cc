"""Times whole commands, so that start-up and peak memory count."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass

PRIVAUDIT = (sys.executable, "-m", "privaudit")


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_mb: float
    exit_code: int

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.2f} s CPU), {self.peak_mb:.0f} MB"


def cost_of(
    command: Sequence[object], repeats: int = 3, exit_codes: Sequence[int] = (0,), text: str = ""
) -> Cost:
    """The fastest of `repeats` runs, with `text` as standard input.

    Linux counts this process's size at launch into the child's peak, so keep large inputs out
    of this process.
    """
    costs = [_run_once([str(word) for word in command], text) for _ in range(repeats)]
    if any(cost.exit_code not in exit_codes for cost in costs):
        raise SystemExit(f"Exit code {costs[-1].exit_code} from: {' '.join(map(str, command))}")
    return min(costs, key=lambda cost: cost.seconds)


def _run_once(command: list[str], text: str) -> Cost:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
    assert process.stdin
    with process.stdin as stream:
        stream.write(text.encode())
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return Cost(seconds, cpu_seconds, usage.ru_maxrss / 1024, process.returncode)
