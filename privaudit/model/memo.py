"""Remembers work on records for as long as they exist, outside the records themselves."""

from collections.abc import Callable, Iterable
from typing import Any, Self, TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")


class Token:
    """Stands for something that cannot be hashed cheaply or referred to weakly."""

    __slots__ = ("__weakref__",)


class Records(tuple[Any, ...]):
    """The records of one kind. An edit makes a new tuple, and so a new token."""

    token: Token

    def __new__(cls, records: Iterable[Any] = ()) -> Self:
        made = super().__new__(cls, records)
        made.token = Token()
        return made


class Memo:
    """Results by a series of tokens. One is forgotten as soon as any of its tokens is gone."""

    def __init__(self) -> None:
        self._next: WeakKeyDictionary[Token, Memo] = WeakKeyDictionary()
        self._results: dict[object, Any] = {}

    def get(self, tokens: Iterable[Token], key: object, compute: Callable[[], T]) -> T:
        memo = self
        for token in tokens:
            memo = memo._next.get(token) or memo._next.setdefault(token, Memo())
        if key not in memo._results:
            memo._results[key] = compute()
        result: T = memo._results[key]
        return result
