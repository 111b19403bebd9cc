"""Looks at pictures in other processes, since dlib holds the interpreter's lock."""

import threading
from contextlib import suppress

from privaudit.media.pixels.extractors import Search, Sight, extract
from privaudit.model.errors import InputError, PrivauditError
from privaudit.model.processes import Child
from privaudit.model.records import Face

_searches: list[Search] = []
"""In a child: the one search, which is sent only once since it holds a model."""


class Workers:
    """One process for each thread that calls `extract`, started when it is first needed."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._children: dict[int, Child] = {}
        self._lock = threading.Lock()
        self._stopped = False

    def extract(self, content: bytes, regions: tuple[Face, ...]) -> Sight:
        child = self._children.get(threading.get_ident()) or self._start()
        answer = child.call(_extract, content, regions)
        if isinstance(answer, PrivauditError):
            raise answer
        if answer is not None:
            return answer
        with self._lock:
            self._children.pop(threading.get_ident()).close()
        return Sight(fault="picture damaged, or too large for the free memory")

    def stop(self) -> None:
        """Cuts short the pictures in hand. Safe to call while threads wait in `extract`."""
        with self._lock:
            self._stopped = True
            for child in self._children.values():
                child.kill()

    def close(self) -> None:
        """For when no thread is left in `extract`."""
        for child in self._children.values():
            child.close()

    def _start(self) -> Child:
        child = None
        with self._lock, suppress(OSError):
            if not self._stopped:
                child = self._children[threading.get_ident()] = Child()
        if not (child and child.call(_prepare, self._search)):
            raise InputError("Could not start a process to read the photos. Try --jobs 1.")
        return child


def _prepare(search: Search) -> bool:
    _searches.append(search)
    return True


def _extract(content: bytes, regions: tuple[Face, ...]) -> Sight | PrivauditError:
    try:
        return extract(content, regions, _searches[0])
    except PrivauditError as error:
        return error
    except MemoryError:
        raise
    except Exception as fault:  # Dying of it would pass the blame to the picture.
        return InputError(
            f"An internal error stopped the reading of pictures ({type(fault).__name__}). "
            "Please report it. --no-faces with --no-picture-text runs the other checks."
        )
