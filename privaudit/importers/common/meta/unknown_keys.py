"""Finds the parts of a JSON record that its shape has no field for."""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args

import msgspec
from msgspec import Raw, Struct

# Labelled values, a camera's settings, other people's pages and events, ids and dates.
_SKIPPED = (
    *("label_values", "string_map_data", "media_metadata", "external_context", "event"),
    *("url", "fbid", "update_timestamp"),
)


def unknown_parts(raw: Raw, shape: type[Struct]) -> Iterator[dict[str, Any]]:
    """For each object in the record that has unknown keys, those keys and their values."""
    try:
        _strict_decoder(shape).decode(raw)  # Far quicker than the search.
    except msgspec.ValidationError:
        yield from _search(msgspec.json.decode(raw), shape)


def _search(value: Any, shape: type[Struct]) -> Iterator[dict[str, Any]]:
    if isinstance(value, list):
        for item in value:
            yield from _search(item, shape)
    elif isinstance(value, dict):
        fields = _fields(shape)
        if rest := {key: inner for key, inner in value.items() if key not in fields}:
            yield rest
        for key, inner in value.items():
            if inner_shape := fields.get(key):
                yield from _search(inner, inner_shape)


@cache
def _fields(shape: type[Struct]) -> dict[str, type[Struct] | None]:
    """The known keys, each with the shape of the objects under it if those are searched."""
    own = {each.encode_name: _shape_in(each.type) for each in msgspec.structs.fields(shape)}
    return own | dict.fromkeys(_SKIPPED)


def _shape_in(annotation: Any) -> type[Struct] | None:
    if inner := get_args(annotation):
        return next(filter(None, map(_shape_in, inner)), None)
    return annotation if isinstance(annotation, type) and issubclass(annotation, Struct) else None


@cache
def _strict_decoder(shape: type[Struct]) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(_strict(shape))


def _strict(shape: type[Struct] | None) -> Any:
    """A type that takes any values, but only the shape's keys."""
    if shape is None:
        return Raw
    fields = [(key, _strict(inner), None) for key, inner in _fields(shape).items()]
    one: Any = msgspec.defstruct("Strict", fields, forbid_unknown_fields=True, gc=False)
    return one | list[one | str] | None
