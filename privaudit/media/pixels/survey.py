"""Looks at many pictures: each content once, on every core, with few in memory at a time."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import islice
from typing import NamedTuple

import msgspec

from privaudit.archive.faults import READ_FAULTS, reason_for
from privaudit.archive.tree import Member
from privaudit.media.pixels.cache import Cache
from privaudit.media.pixels.extractors import Search, Sight, extract
from privaudit.media.pixels.workers import Workers
from privaudit.model.processes import usable_cores
from privaudit.model.progress import Progress, silent
from privaudit.model.records import Face

MAX_FILE_BYTES = 512 * 2**20
_STAGE = "Looking at photos"
_PICTURES_WORTH_A_WORKER = 3
_BYTES_WORTH_A_WORKER = 400_000


class Picture(NamedTuple):
    member: Member
    regions: tuple[Face, ...] = ()


def survey(
    pictures: Sequence[Picture],
    search: Search,
    cache: Cache | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
) -> list[Sight]:
    """One sight for each picture, in their order."""
    count = min(
        jobs or usable_cores(),
        len(pictures) // _PICTURES_WORTH_A_WORKER,
        sum(picture.member.size for picture in pictures) // _BYTES_WORTH_A_WORKER,
    )
    sights = [Sight()] * len(pictures)
    progress(_STAGE, 0, len(pictures))

    def keep(results: Iterator[tuple[int, Sight]]) -> None:
        for done, (at, sight) in enumerate(results, 1):
            sights[at] = sight
            progress(_STAGE, done, len(pictures))

    if count <= 1:
        keep(enumerate(map(_Memory(partial(extract, search=search), cache).sight, pictures)))
        return sights
    workers, threads = Workers(search), ThreadPoolExecutor(count)
    try:
        keep(_as_finished(threads, _Memory(workers.extract, cache).sight, pictures, 2 * count))
    finally:
        workers.stop()
        threads.shutdown(cancel_futures=True)
        workers.close()
    return sights


def _as_finished(
    threads: ThreadPoolExecutor,
    see: Callable[[Picture], Sight],
    pictures: Sequence[Picture],
    at_once: int,
) -> Iterator[tuple[int, Sight]]:
    waiting = enumerate(pictures)
    running: dict[Future[Sight], int] = {}
    while True:
        for at, picture in islice(waiting, at_once - len(running)):
            running[threads.submit(see, picture)] = at
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future.result()


class _Memory:
    """Looks only at content that neither this run nor the cache has seen."""

    def __init__(
        self, extract: Callable[[bytes, tuple[Face, ...]], Sight], cache: Cache | None
    ) -> None:
        self._extract = extract
        self._cache = cache
        self._seen: dict[str, Sight] = {}
        self._in_hand: dict[str, threading.Lock] = {}

    def sight(self, picture: Picture) -> Sight:
        if picture.member.size > MAX_FILE_BYTES:
            return Sight(fault=f"picture past the limit of {MAX_FILE_BYTES >> 20} MiB")
        try:
            content = picture.member.read()
        except READ_FAULTS as fault:
            return Sight(fault=reason_for(fault))
        digest = hashlib.sha256(content)
        digest.update(msgspec.msgpack.encode(picture.regions))
        key = digest.hexdigest()
        with self._in_hand.setdefault(key, threading.Lock()):
            if key not in self._seen:
                self._seen[key] = self._recalled_or_new(key, content, picture.regions)
        return self._seen[key]

    def _recalled_or_new(self, key: str, content: bytes, regions: tuple[Face, ...]) -> Sight:
        if self._cache and (known := self._cache.get(key)):
            return known
        sight = self._extract(content, regions)
        if self._cache and not sight.fault:
            self._cache.put(key, sight)
        return sight
