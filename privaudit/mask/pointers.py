"""What may be said about a record: where it is, and with `--reveal` how it starts."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from zoneinfo import ZoneInfoNotFoundError

import numpy as np

from privaudit.analyzers.common.localtime import HOUR, tells_hour, utc_offsets, zone_offsets
from privaudit.mask.text import Masker
from privaudit.model.account import Account
from privaudit.model.actions import RecordKind
from privaudit.model.audit import Pointer
from privaudit.model.findings import Evidence
from privaudit.model.records import FieldKind, Photo, Post
from privaudit.model.wording import iso_time, printable

_FIRST_LETTERS = 70
_QUOTED_LETTERS = 400


@dataclass(frozen=True)
class PointerMasker:
    masker: Masker
    accounts: Sequence[Account]

    def pointers(self, groups: Sequence[Sequence[Evidence]]) -> list[Pointer]:
        """One for each group of evidence, all of which is from one record."""
        records = [self._record(group[0]) for group in groups]
        times = np.array([group[0].time or 0.0 for group in groups])
        slack = np.array([record.time_slack if record else 0.0 for record in records])
        offsets = self._offsets(records, times) if times.any() else [None] * len(groups)
        clocks = zip(offsets, tells_hour(times, slack).tolist(), strict=True)
        return [
            self._pointer(group, record, *clock)
            for group, record, clock in zip(groups, records, clocks, strict=True)
        ]

    def _pointer(
        self,
        group: Sequence[Evidence],
        record: Post | Photo | None,
        offset: int | None,
        has_hour: bool,
    ) -> Pointer:
        item = group[0]
        text = self._text(item, record) if self.masker.reveal else ""
        quotes = (text[start:end] for start, end in _joined_spans(group) if text)
        words = _shortened(text, _FIRST_LETTERS)
        quote = _shortened(" … ".join(dict.fromkeys(quotes)), _QUOTED_LETTERS)
        return Pointer(
            account=item.account,
            record=printable(item.record),
            time=None if item.time is None else iso_time(item.time),
            url=printable(item.url),
            member=item.member and self.masker.path(item.member),
            kind=item.kind,
            native_id=printable(item.native_id),
            span=item.span,
            box=item.box,
            utc_offset=None if item.time is None else offset,
            has_hour=has_hour,
            words=words,
            quote=quote,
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
            values = [field.value for field in owner.profile if field.kind == item.record]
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
