"""The JSON that Facebook and Instagram share: garbled text and wrapped lists."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from privaudit.archive.tree import Member
from privaudit.importers.common.contents import content_of
from privaudit.importers.common.guard import each_item
from privaudit.importers.common.leftovers import unknown_keys
from privaudit.importers.common.meta.unknown_keys import unknown_parts
from privaudit.importers.common.values import repaired
from privaudit.model.records import Record
from privaudit.model.values import plausible_time

Shape = TypeVar("Shape")
PostShape = TypeVar("PostShape", bound=Struct)

_OUTLINE = msgspec.json.Decoder(list[Raw] | dict[str, Raw])
# An object with one of these keys is a record, not the wrapper of a list of records.
_RECORD_KEYS = frozenset(
    """attachments coordinate data label_values media name photos string_list_data string_map_data
    uri""".split()  # noqa: SIM905
)
_INNER_WRAPPERS = ("activity_log_data", "address_book")


def cleaned(text: str | None) -> str:
    """The text, repaired and trimmed."""
    # Trims after the repair, since some bytes of a garbled letter count as white space.
    return repaired(text).strip()


def all_wordings(*texts: str | None) -> str:
    """A post's texts and captions, one a line, without those that repeat an earlier one."""
    whole = ""
    for text in map(cleaned, filter(None, texts)):
        if text not in whole:
            whole += f"\n{text}"
    return whole[1:]


def unix_time(value: Any) -> float | None:
    """From seconds or milliseconds, whose plausible ranges do not overlap."""
    try:
        return plausible_time(value) or plausible_time(float(value) / 1000)
    except (TypeError, ValueError, OverflowError):
        return None


def raw_records(member: Member) -> list[Raw]:
    """The undecoded records of a list, a list under a root key, or a lone object."""
    content = content_of(member)
    outline = _OUTLINE.decode(content)
    if isinstance(outline, list):
        return outline
    nested = [value for value in outline.values() if memoryview(value)[0] in b"[{"]
    if len(nested) != 1 or not _RECORD_KEYS.isdisjoint(outline):
        return [Raw(content)]
    inner = _OUTLINE.decode(nested[0])
    if isinstance(inner, list):
        return inner
    lists = (msgspec.json.decode(inner[k], type=list[Raw]) for k in _INNER_WRAPPERS if k in inner)
    return next(lists, nested)


def each_record(
    member: Member, shape: type[Shape], convert: Callable[[Shape], Iterable[Record] | None]
) -> Iterator[Record]:
    """What `convert` makes of each record. They are decoded singly, to keep memory flat."""
    decode = msgspec.json.Decoder(shape).decode
    return each_item(member, raw_records(member), lambda raw: convert(decode(raw)) or ())


def each_post(
    member: Member, shape: type[PostShape], convert: Callable[[PostShape], Iterable[Record] | None]
) -> Iterator[Record]:
    """As `each_record`, then an `Unread` if the keys that `shape` lacks could matter."""
    decode = msgspec.json.Decoder(shape).decode
    unknown: list[dict[str, Any]] = []

    def read(raw: Raw) -> Iterable[Record]:
        unknown.extend(unknown_parts(raw, shape))
        return convert(decode(raw)) or ()

    yield from each_item(member, raw_records(member), read)
    yield from unknown_keys(member, unknown)
