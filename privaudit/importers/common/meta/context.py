"""What is gathered while a Meta export is read, from whichever files and formats."""

import operator
import posixpath
from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial, reduce
from typing import Any, Self

from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.builders import count_ips, held, track_of
from privaudit.importers.common.guard import each_member, missing_pages
from privaudit.importers.common.meta.collector import PostCollector
from privaudit.importers.common.meta.json_records import unix_time
from privaudit.importers.common.meta.page import is_page
from privaudit.importers.common.meta.page_context import PageContext
from privaudit.importers.common.values import Position
from privaudit.model.records import (
    PRIVATE,
    Contact,
    FieldKind,
    Holding,
    HoldingKind,
    Notice,
    ProfileField,
    Record,
    Relation,
    Visibility,
)

_YEAR = 366 * 86_400
_CURRENT = {FieldKind.FORMER_NAME: FieldKind.NAME, FieldKind.FORMER_USERNAME: FieldKind.USERNAME}


class MetaContext(PageContext):
    def __init__(self, tree: Tree, *, positions_are_private: bool) -> None:
        super().__init__(tree, PostCollector(tree, positions_are_private=positions_are_private))
        self.origin = tree.origin
        self.own_names: set[str] = set()
        self.joined: float | None = None
        self.contact_times: list[float] = []
        self._points: dict[Member, Counter[tuple[float, float, float]]] = defaultdict(Counter)
        self._fields: set[tuple[FieldKind, str]] = set()
        self._message_counts: dict[str, int] = {}
        self._contact_clocks: dict[tuple[str, Relation], str] = {}
        self._held: Counter[tuple[HoldingKind, str]] = Counter()
        self._exact_times: dict[Position, list[float]] = defaultdict(list)

    def run(
        self,
        files: Mapping[str, list[Member]],
        readers: Mapping[str, Callable[[Self, Member], Iterable[Record]]],
    ) -> Iterator[Record]:
        for kind, members in files.items():
            if kind in ("posts", "comments"):
                yield from missing_pages(members)
            for member in members:
                records = each_member([member], partial(readers[kind], self))
                yield from self._once(member, self.with_advice(member, records))
                yield from self.collector.end_file(member.name)

    def _once(self, member: Member, records: Iterable[Record]) -> Iterator[Record]:
        """Leaves out what an export in another format has listed, with a finer time."""
        for record in records:
            if isinstance(record, Contact):
                person, clock = record.person, self.collector.precision.clock
                key = (person.handle or person.name, record.relation)
                if self._contact_clocks.setdefault(key, clock) != clock:
                    continue
            elif isinstance(record, Holding) and is_page(member):
                listed = self._held.pop((record.kind, stem_of(member)), 0)
                self._held[record.kind, stem_of(member)] = max(listed - record.count, 0)
                yield from held(record.kind, max(record.count - listed, 0), member.name)
                continue
            elif isinstance(record, Holding):
                self._held[record.kind, stem_of(member)] += record.count
            yield record

    def field(self, kind: FieldKind, value: str, visibility: Visibility) -> Iterator[ProfileField]:
        """The field, unless it is empty or a former name that the profile still uses."""
        if not value or (_CURRENT.get(kind), value) in self._fields:
            return
        self._fields.add((kind, value))
        if kind in _CURRENT or kind in _CURRENT.values():
            self.own_names.add(value)
        yield ProfileField(kind, value, visibility)

    def add_point(self, member: Member, time: Any, position: Position | None) -> None:
        if position and (moment := unix_time(time)):
            precision = self.collector.precision
            if not precision.clock:
                insort(self._exact_times[position], moment)
            elif exact := self._exact_times.get(position):
                after = bisect_left(exact, moment - precision.slack)
                if after < len(exact) and exact[after] <= moment + precision.slack:
                    return
            self._points[member][moment, *position] += 1

    def add_messages(self, name: str, count: int) -> None:
        self._message_counts[name] = max(count, self._message_counts.get(name, 0))

    def finish(self) -> Iterator[Record]:
        yield from self.collector.records()
        if self._points:
            # A union, since overlapping exports repeat each other's points.
            points = reduce(operator.or_, self._points.values())
            yield track_of(sorted(points.elements()), "location-history", PRIVATE)
        yield from held(HoldingKind.MESSAGES, sum(self._message_counts.values()), "messages")
        yield from held(HoldingKind.IP_ADDRESSES, count_ips(self.collector.upload_ips()), "media")
        yield from self.page_notices()
        if self._looks_cut_to_a_year():
            yield Notice(
                "The export may be partial: the account is years old, but its contacts all date "
                "from one year. Request it again with Date range set to All time."
            )

    def _looks_cut_to_a_year(self) -> bool:
        if not self.joined or not self.contact_times:
            return False
        first, last = min(self.contact_times), max(self.contact_times)
        return last - first <= _YEAR < first - self.joined


def stem_of(member: Member) -> str:
    return posixpath.splitext(member.name)[0]
