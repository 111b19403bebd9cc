"""The lists in world.toml."""

import tomllib
from functools import cache
from importlib.resources import files

from privaudit.analyzers.about.reading.phrases import key_of, listed_terms

FOLDER = files("privaudit.analyzers.about.knowledge")


@cache
def _tables() -> dict[str, str]:
    return tomllib.loads((FOLDER / "world.toml").read_text("utf-8"))


@cache
def world_list(name: str) -> dict[str, str]:
    """Each term's label, by the term's key."""
    return {key_of(term): label for label, term in listed_terms(_tables()[name])}
