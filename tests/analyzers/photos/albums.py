"""Albums of boxes, without pixels."""

import zlib
from itertools import count

import numpy as np

from privaudit.model.records import PUBLIC, Face, Photo

DAY = 86_400
START = 1_672_574_400  # noon on 1 January 2023
_ids = count()


def vector(who):
    """Different people lie about 1.4 apart."""
    values = np.random.default_rng(zlib.crc32(who.encode())).normal(size=128)
    return (values / np.linalg.norm(values)).astype(np.float32).tobytes()


def photo(day, people, gap, named=False, **fields):
    """A level row of faces, `gap` face widths apart."""
    side = 1 / (gap * len(people) + 1)
    faces = tuple(
        Face((1 + gap * n) * side, 0.4, side, side * 4 / 3, who if named else "", vector(who))
        for n, who in enumerate(people)
    )
    time = None if day is None else START + day * DAY
    fields = {"visibility": PUBLIC, "size": (800, 600), **fields}
    return Photo(f"p{next(_ids)}", time=time, faces=faces, **fields)


def close(who, days, **fields):
    return [photo(day, ["me", who], 1.3, **fields) for day in days]


def groups(days, people=("me", "cousin", "friend"), **fields):
    return [photo(day, people, 2.6, **fields) for day in days]
