"""Looks at pictures in other processes, since dlib holds the interpreter's lock.

These are plain child processes on pipes. multiprocessing would open a socket, or run the caller's
script again.
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress

from privaudit.media.pixels.extractors import Search, Sight, extract
from privaudit.model.errors import InputError, PrivauditError
from privaudit.model.records import Face

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """One process for each thread that calls `extract`, started when it is first needed."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._stopped = False

    def extract(self, content: bytes, regions: tuple[Face, ...]) -> Sight:
        process = self._processes.get(threading.get_ident()) or self._start()
        answer = _ask(process, (content, regions))
        if isinstance(answer, PrivauditError):
            raise answer
        if isinstance(answer, Sight):
            return answer
        with self._lock:
            _end(self._processes.pop(threading.get_ident()))
        return Sight(fault="picture damaged, or too large for the free memory")

    def stop(self) -> None:
        """Cuts short the pictures in hand. Safe to call while threads wait in `extract`."""
        with self._lock:
            self._stopped = True
            for process in self._processes.values():
                process.kill()

    def close(self) -> None:
        """For when no thread is left in `extract`."""
        for process in self._processes.values():
            _end(process)

    def _start(self) -> subprocess.Popen[bytes]:
        failed = InputError("Could not start a process to read the photos. Try --jobs 1.")
        with self._lock:
            if self._stopped:
                raise failed
            try:
                process = self._processes[threading.get_ident()] = subprocess.Popen(
                    [sys.executable, "-c", _START, *map(str, sys.path)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | _ONE_THREAD,
                    start_new_session=True,  # Ctrl-C is for the parent, which then stops them.
                )
            except OSError:
                raise failed from None
        if not _ask(process, self._search):
            raise failed
        return process


def _ask(process: subprocess.Popen[bytes], question: object) -> object:
    """The answer, or None if the process has died."""
    assert process.stdin and process.stdout
    try:
        pickle.dump(question, process.stdin)
        process.stdin.flush()
        return pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        return None


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


def serve() -> None:
    """A worker's life. It ends with its input, so it cannot outlive the parent."""
    questions, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not mix with the answers.
    search = pickle.load(questions)
    answer: object = "ready"
    while True:
        pickle.dump(answer, answers)
        answers.flush()
        content, regions = pickle.load(questions)
        try:
            answer = extract(content, regions, search)
        except PrivauditError as error:
            answer = error
        except MemoryError:
            raise
        except Exception as fault:  # Dying of it would pass the blame to the picture.
            answer = InputError(
                f"An internal error stopped the reading of pictures ({type(fault).__name__}). "
                "Please report it. --no-faces with --no-picture-text runs the other checks."
            )
