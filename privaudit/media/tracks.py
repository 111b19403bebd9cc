"""The tracks of a video: where their samples lie, and what subtitles and sensors recorded."""

import re
import struct
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from privaudit.media.boxes import Atom
from privaudit.media.source import MAX_LEFTOVER_BYTES, check_size
from privaudit.media.tags import SHORTEST_TEXT, Tags, text_of
from privaudit.model.values import plausible_position

_MAY_HOLD_A_ROUTE = "has a sensor track that may hold a route, which is not read"
_SUBTITLES = (b"tx3g", b"text")
# Other subtitles, Apple's and Android's timed metadata, and GoPro's recovery data.
_TEXT_OR_HARMLESS = (b"wvtt", b"stpp", b"c608", b"mp4s", b"mebx", b"mett", b"metx", b"fdsc")
_WITHOUT_TEXT = (b"tmcd", b"rtp ")
_GOPRO_FIX = re.compile(rb"GPS[59][l?]...(.{8})", re.DOTALL)
# Google's camera motion: where a sample of each type has its latitude and longitude.
_CAMM_FIXES = {b"\0\0\5\0": "<4xdd", b"\0\0\6\0": "<16xdd"}

Span = tuple[int, int]
"""A start and an end in the file."""


def is_picture_or_sound(track: Atom) -> bool:
    handler = track.find(b"mdia", b"hdlr")
    return handler is not None and handler.head(12)[8:] in (b"vide", b"soun")


def sample_table(track: Atom) -> dict[bytes, Atom]:
    if (table := track.find(b"mdia", b"minf", b"stbl")) is None:
        raise EOFError
    return table.parts()


def sample_spans(table: dict[bytes, Atom], whole_chunks: bool = False) -> list[Span]:
    """Where each sample lies, or each chunk of samples in a row."""
    starts = _numbers(table[b"co64"], 8, ">u8") if b"co64" in table else _numbers(table[b"stco"], 8)
    runs = _numbers(table[b"stsc"], 8).reshape(-1, 3)
    counts = runs[np.searchsorted(runs[:, 0], np.arange(len(starts)) + 1, side="right") - 1, 1]
    firsts = np.append(0, np.cumsum(counts))
    if common_size := int.from_bytes(table[b"stsz"].head(8)[4:]):
        if whole_chunks:
            return list(zip(starts.tolist(), (starts + counts * common_size).tolist(), strict=True))
        check_size(int(firsts[-1]) * max(common_size, 8))
        edges = np.arange(firsts[-1] + 1) * common_size
    else:
        edges = np.append(0, np.cumsum(_numbers(table[b"stsz"], 12)))
    lengths = np.diff(edges[firsts])
    if not whole_chunks:
        starts = np.repeat(starts - edges[firsts[:-1]], counts) + edges[: firsts[-1]]
        lengths = np.diff(edges[: firsts[-1] + 1])
    return list(zip(starts.tolist(), (starts + lengths).tolist(), strict=True))


def _numbers(box: Atom, skip: int, kind: str = ">u4") -> NDArray[np.int64]:
    return np.frombuffer(box.content()[skip:], kind).astype(np.int64)


def read_tracks(tags: Tags, movie: Atom, data: list[Atom]) -> None:
    """`data` are the boxes that hold the samples. They are read once, front to back."""
    tracks = [box for box in movie.children() if box.kind == b"trak"]
    others = [sample_table(track) for track in tracks if not is_picture_or_sound(track)]
    formats = [table[b"stsd"].head(16)[12:] for table in others]
    is_fragmented = movie.find(b"mvex") is not None
    known = (*_SUBTITLES, *_TEXT_OR_HARMLESS, b"gpmd", b"camm")
    if movie.find(b"gps ") or set(formats) - {*_WITHOUT_TEXT, *(() if is_fragmented else known)}:
        tags.damage = tags.damage or _MAY_HOLD_A_ROUTE
    if is_fragmented or not tracks:
        return
    wanted = [
        (span, format)
        for table, format in zip(others, formats, strict=True)
        if format in known
        for span in sample_spans(table)
    ]
    wanted += [(span, b"") for span in _leftovers(tracks, data)]
    subtitles: dict[str, None] = {}
    rest: dict[bytes, None] = {}
    total = 0
    for (start, end), format in sorted(wanted):
        sample = movie.source.read(start, end - start)
        if format in _SUBTITLES:
            subtitles[text_of(sample[2:][: int.from_bytes(sample[:2])])] = None
        elif format not in (b"gpmd", b"camm"):
            check_size(total := total + len(sample))
            rest[sample] = None
        elif fix := next(filter(None, (plausible_position(*p) for p in _fixes(sample))), None):
            tags.locate(*fix)
            break
    tags.caption("\n".join(subtitles))
    tags.set_aside(b"\0".join(rest))


def _fixes(sample: bytes) -> Iterator[tuple[float, ...]]:
    if layout := _CAMM_FIXES.get(sample[:4]):
        yield struct.unpack_from(layout, sample)
    for fix in _GOPRO_FIX.findall(sample):
        yield tuple(value / 1e7 for value in struct.unpack(">ii", fix))


def _leftovers(tracks: list[Atom], data: list[Atom]) -> Iterator[Span]:
    """What no track points at. Phones leave old headers there, and editors removed tracks."""
    used = [span for track in tracks for span in sample_spans(sample_table(track), True)]
    for box in data:
        inside = sorted(span for span in used if box.start <= span[0] < box.end)
        for (_, start), (end, _) in pairwise([(0, box.start), *inside, (box.end, 0)]):
            if SHORTEST_TEXT <= end - start <= MAX_LEFTOVER_BYTES:
                yield start, end
