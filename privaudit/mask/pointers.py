"""What may be said about a record: where it is, and with `--reveal` how it starts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from zoneinfo import ZoneInfoNotFoundError

import numpy as np
from msgspec.structs import replace

from privaudit.analyzers.common.localtime import HOUR, tells_hour, utc_offsets, zone_offsets
from privaudit.mask.text import Masker
from privaudit.model.account import Account
from privaudit.model.actions import RecordKind
from privaudit.model.audit import Pointer
from privaudit.model.findings import Evidence
from privaudit.model.records import FieldKind, Photo, Post
from privaudit.model.wording import printable

_FIRST_LETTERS = 70
_QUOTED_LETTERS = 400


@dataclass(frozen=True)
class PointerMasker:
    masker: Masker
    accounts: Sequence[Account]
    _known: dict[Evidence, Pointer] = field(default_factory=dict, init=False)

    def pointers(self, evidence: Sequence[Evidence]) -> list[Pointer]:
        """Findings and steps share most of their evidence, so each pointer is made once."""
        if new := [item for item in evidence if item not in self._known]:
            self._known.update(zip(new, self._made(new), strict=True))
        return [self._known[item] for item in evidence]

    def whole_records(self, groups: Sequence[Sequence[Evidence]]) -> Iterator[Pointer]:
        """One for each group of evidence from one record, quoting all that was found in it."""
        for group, pointer in zip(groups, self.pointers([g[0] for g in groups]), strict=True):
            if self.masker.reveal and group[1:]:
                text = self._text(group[0], self._record(group[0]))
                yield replace(pointer, quote=_quoted(text, group))
            else:
                yield pointer

    def _made(self, evidence: list[Evidence]) -> Iterator[Pointer]:
        records = [*map(self._record, evidence)]
        times = np.array([item.time or 0.0 for item in evidence])
        slack = np.array([record.time_slack if record else 0.0 for record in records])
        stamps = np.datetime_as_string(times.astype("datetime64[s]"), timezone="UTC").tolist()
        offsets = self._offsets(records, times) if times.any() else [None] * len(evidence)
        columns = (records, stamps, offsets, tells_hour(times, slack).tolist())
        for item, record, stamp, offset, has_hour in zip(evidence, *columns, strict=True):
            text = self._text(item, record) if self.masker.reveal else ""
            yield Pointer(
                account=item.account,
                record=printable(item.record),
                time=None if item.time is None else stamp,
                url=printable(item.url),
                member=item.member and self.masker.path(item.member),
                kind=item.kind,
                native_id=printable(item.native_id),
                span=item.span,
                box=item.box,
                utc_offset=None if item.time is None else offset,
                has_hour=has_hour,
                words=text and _shortened(text, _FIRST_LETTERS),
                quote=text and _quoted(text, [item]),
            )

    @cached_property
    def _records(self) -> dict[tuple[str, bool, str], Post | Photo]:
        return {
            (account.id, isinstance(record, Photo), record.id): record
            for account in self.accounts
            for records in (account.posts, account.photos)
            for record in records
        }

    def _record(self, item: Evidence) -> Post | Photo | None:
        return self._records.get((item.account, item.kind is RecordKind.PHOTO, item.record))

    def _text(self, item: Evidence, record: Post | Photo | None) -> str:
        if item.kind is RecordKind.PROFILE:
            owner = next(account for account in self.accounts if account.id == item.account)
            values = [each.value for each in owner.profile if each.kind == item.record]
            return values[0] if len(values) == 1 else ""
        return record.text if isinstance(record, Post) else ""

    def _offsets(self, records: list[Post | Photo | None], times: np.ndarray) -> list[int | None]:
        """The record's own clock, or the one at its position, or else the owner's usual one."""
        offsets = self._usual_offsets(times)
        located = {}
        for row, record in enumerate(records):
            if record is None:
                continue
            if record.utc_offset is not None:
                offsets[row] = record.utc_offset
            elif record.time_slack >= HOUR:
                offsets[row] = 0  # The export gave a clock time and no zone.
            elif position := _position(record):
                located[row] = position
        if located:
            lats, lons = np.array([*located.values()]).T
            found = utc_offsets(times[[*located]], lats, lons)
            for row, offset in zip(located, found.tolist(), strict=True):
                offsets[row] = int(offset)
        return offsets

    def _usual_offsets(self, times: np.ndarray) -> list[int | None]:
        for zone in (z for account in self.accounts for z in account.values(FieldKind.TIME_ZONE)):
            with suppress(ZoneInfoNotFoundError, ValueError):
                return [*map(int, zone_offsets(zone, times))]
        if self._usual_position:
            lats, lons = (np.full(len(times), degrees) for degrees in self._usual_position)
            return [*map(int, utc_offsets(times, lats, lons))]
        return [self._usual_stated_offset] * len(times)

    @cached_property
    def _usual_position(self) -> tuple[float, float] | None:
        positions = [*filter(None, map(_position, self._records.values()))]
        positions += [(t.lats[-1], t.lons[-1]) for a in self.accounts for t in a.tracks]
        return sorted(positions, key=lambda p: p[1])[len(positions) // 2] if positions else None

    @cached_property
    def _usual_stated_offset(self) -> int | None:
        stated = Counter(r.utc_offset for r in self._records.values() if r.utc_offset is not None)
        return stated.most_common(1)[0][0] if stated else None


def _position(record: Post | Photo) -> tuple[float, float] | None:
    place = record.place
    if place is None or place.lat is None or place.lon is None:
        return None
    return place.lat, place.lon


def _quoted(text: str, group: Sequence[Evidence]) -> str:
    quotes = dict.fromkeys(text[start:end] for start, end in _joined_spans(group))
    return _shortened(" … ".join(quotes), _QUOTED_LETTERS) if text else ""


def _joined_spans(group: Sequence[Evidence]) -> list[tuple[int, int]]:
    """In order, with those that overlap as one."""
    spans: list[tuple[int, int]] = []
    for start, end in sorted(item.span for item in group if item.span):
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans


def _shortened(text: str, most: int) -> str:
    text = printable(" ".join(text[: 4 * most].split()))
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
