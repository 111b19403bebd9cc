"""Runs pure functions on other cores.

These are plain child processes on pipes. multiprocessing would open a socket, or run the caller's
script again.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, TypeVar

R = TypeVar("R")

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_LETTERS_WORTH_A_CORE = 750_000
_JOBS: ContextVar[int] = ContextVar("jobs", default=1)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def using_cores(jobs: int | None) -> Iterator[None]:
    """Lets `for_each_text` use this many cores, or all."""
    token = _JOBS.set(jobs or usable_cores())
    try:
        yield
    finally:
        _JOBS.reset(token)


class Child:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ONE_THREAD,
            start_new_session=True,  # Ctrl-C is for the parent, which then stops its children.
        )

    def call(self, function: Callable[..., R], *arguments: Any) -> R | None:
        """The result of a module's function, or None if the process has died."""
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump((function, arguments), self._process.stdin)
            self._process.stdin.flush()
            result: R = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        return result

    def kill(self) -> None:
        """Safe while another thread waits in `call`."""
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError), self._process:
            self.kill()


def serve() -> None:
    """A child's life. It ends with its input, so it cannot outlive the parent."""
    questions, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not mix with the answers.
    while True:
        function, arguments = pickle.load(questions)
        pickle.dump(function(*arguments), answers)
        answers.flush()


def for_each_text(function: Callable[[str], R], texts: Sequence[str]) -> dict[str, R]:
    """Shared out among the cores if there is enough to read. What a child fails on is redone."""
    count = min(_JOBS.get(), sum(map(len, texts)) // _LETTERS_WORTH_A_CORE)
    if count < 2:
        return _each(function, texts)
    own, *others = (texts[first::count] for first in range(count))
    children, threads = [Child() for _ in others], ThreadPoolExecutor(len(others))
    try:
        answers = threads.map(lambda c, share: c.call(_each, function, share), children, others)
        results = _each(function, own)
        for answer, share in zip(answers, others, strict=True):
            results |= answer or _each(function, share)
    finally:
        for child in children:
            child.kill()
        threads.shutdown()
        for child in children:
            child.close()
    return results


def _each(function: Callable[[str], R], texts: Sequence[str]) -> dict[str, R]:
    return {text: function(text) for text in texts}
