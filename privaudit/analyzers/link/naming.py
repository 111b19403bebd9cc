"""`link.name`: one account writes the name, handle, site or contact details of the other."""

import math
import re
import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from privaudit.analyzers.common.passages import PASSAGE_KINDS, Origin, Passage, passages
from privaudit.analyzers.common.spelling import squeezed, unaccented
from privaudit.analyzers.contract import Scene
from privaudit.analyzers.link.profile.estimated import bare_handle, bare_link, last_digits
from privaudit.analyzers.link.profile.rarity import (
    RARE_HANDLE,
    family_share,
    given_share,
    is_personal_name,
    is_unspaced_name,
    surprise,
)
from privaudit.analyzers.link.rules import NAME
from privaudit.analyzers.link.services import target_of
from privaudit.analyzers.link.signal import Match, Signal
from privaudit.analyzers.link.vocabulary import WORD, is_common_word
from privaudit.analyzers.text.detector import Topic
from privaudit.analyzers.text.infer import disclosures
from privaudit.model.account import Account, derived_from
from privaudit.model.actions import Action, RecordKind
from privaudit.model.findings import Evidence
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.records import FieldKind, Post
from privaudit.model.wording import listed

# Estimated log ratios.
_FOR_CONTACT, _FOR_PAGE, _FOR_SITE, _FOR_PHRASE, _MOST = 12.0, 10.0, 6.0, 3.0, 14.0
_BY_CHANCE = 3.0
"""Taken off a name's rarity, since an account writes some dozens of other people's names."""
_FOR_REPOST = 5.0
"""At most, since followers repost too."""
_FOR_STATED = 7.0
"""For details that neither profile holds, which may be a shop's or a friend's."""
_CONTACT_TOPICS = (Topic.PHONE, Topic.EMAIL, Topic.HANDLE)
_BETWEEN_WORDS = r"[\W_]{0,3}(?:[^\W\d_]\.? )?"


class _Identifier(NamedTuple):
    what: str
    weight: float
    needle: str
    """Every text with a match holds this, once folded."""
    pattern: str


class _Folded(NamedTuple):
    """All of an account's words as one text, which is far quicker to search."""

    text: str
    starts: list[int]
    sources: list[tuple[Passage | Post, str]]
    """For each start, a passage and its text, or a post and one of its links."""


def _fold(text: str) -> str:
    return unaccented(text).lower()


@derived_from(*PASSAGE_KINDS)
def _folded(account: Account) -> _Folded:
    # The other fields are compared as fields, by the profile signal.
    words = [
        passage
        for passage in passages(account)
        if not passage.inscription and passage.field in (None, FieldKind.BIO)
    ]
    # Passages leave out signs and codes, but one that names the other account is no accident.
    words += [
        Passage(each.text, Origin.LETTERING, account.id, photo, each)
        for photo in account.placeless_photos
        for each in photo.inscriptions
    ]
    sources: list[tuple[Passage | Post, str]] = [(passage, passage.text) for passage in words]
    sources += [(post, link) for post in account.placeless_posts for link in post.links]
    texts = [_fold(text) for _, text in sources]
    return _Folded("\n".join(texts), [0, *accumulate(len(text) + 1 for text in texts)], sources)


def _whole(pattern: str) -> str:
    return rf"(?<![^\W_]){pattern}(?![^\W_])"


def _of_name(value: str) -> Iterator[_Identifier]:
    # What follows a bracket, bar or comma is a slogan or a title.
    name = re.split(r"[(|,]", unicodedata.normalize("NFKC", value))[0]
    words = WORD.findall(re.sub("['’]", "", _fold(name)))
    if is_unspaced_name(whole := "".join(words)):
        yield _Identifier("name", _FOR_PAGE, whole[-1], r"\s?".join(whole))
    elif len(words) > 1 and min(len(words[0]), len(words[-1])) > 1:
        rarity = -math.log(given_share(words[0]) * family_share(words[-1])) - _BY_CHANCE
        given, *middle, family = ("['’]?".join(map(re.escape, word)) for word in words)
        between = "".join(f"(?:{_BETWEEN_WORDS}{word})?" for word in middle) + _BETWEEN_WORDS
        is_phrase = all(map(is_common_word, words)) and not is_personal_name(words)
        weight = _FOR_PHRASE if is_phrase else rarity
        yield _Identifier("name", weight, words[-1][2:], _whole(given + between + family))


def _of_handle(value: str) -> Iterator[_Identifier]:
    handle = _fold(bare_handle(value))
    rarity, pattern = surprise(squeezed(handle)), rf"{re.escape(handle)}(?!\w|[.-]\w)"
    if handle and rarity >= RARE_HANDLE:
        yield _Identifier("username", rarity - _BY_CHANCE, handle, rf"(?<![\w.-]){pattern}")
    if handle:
        yield _Identifier("username", rarity, handle, rf"(?<!\w)(?:@|u/){pattern}")


def _of_link(value: str) -> Iterator[_Identifier]:
    address = _fold(bare_link(value))
    target = target_of(address)
    if "." in address and (target is None or target.handle):
        # A bare site may be an employer's or a newspaper's.
        weight = _FOR_PAGE if "/" in address else _FOR_SITE
        yield _Identifier("website", weight, address, rf"(?<![\w-]){re.escape(address)}(?![\w-])")


def _of_email(value: str) -> Iterator[_Identifier]:
    local, _, host = _fold(value.strip()).partition("@")
    if local and host:
        pattern = rf"(?<![\w.]){re.escape(local)}(?:@|\W{{1,2}}at\W{{1,2}})" + _dotted(host)
        yield _Identifier("e-mail address", _FOR_CONTACT, local, pattern)


def _dotted(host: str) -> str:
    return r"(?:\.|\W{1,2}dot\W{1,2})".join(map(re.escape, host.split(".")))


def _of_phone(value: str) -> Iterator[_Identifier]:
    if digits := last_digits(value):
        pattern = r"[ ()./-]{0,2}".join(digits) + r"(?!\d)"
        yield _Identifier("phone number", _FOR_CONTACT, digits[-2:], pattern)


_READERS = {
    FieldKind.NAME: _of_name,
    FieldKind.FORMER_NAME: _of_name,
    FieldKind.USERNAME: _of_handle,
    FieldKind.FORMER_USERNAME: _of_handle,
    FieldKind.LINK: _of_link,
    FieldKind.EMAIL: _of_email,
    FieldKind.PHONE: _of_phone,
}


@derived_from("profile")
def _identifiers(account: Account) -> set[_Identifier]:
    fields = (field for field in account.profile if field.kind in _READERS)
    return {each for field in fields for each in _READERS[field.kind](field.value)}


def _mentions(writer: Account, named: Account) -> Iterator[tuple[_Identifier, Evidence]]:
    """What both accounts bear is left to the profile signal."""
    for identifier in sorted(_identifiers(named) - _identifiers(writer)):
        for source, text in _holding(identifier.needle, _folded(writer)):
            for found in re.finditer(identifier.pattern, _fold(text)):
                if isinstance(source, Post):
                    yield identifier, Evidence.of(writer.id, source)
                else:
                    weight = min(identifier.weight, _FOR_REPOST if source.is_reposted else _MOST)
                    yield identifier._replace(weight=weight), source.evidence(*found.span())


def _holding(needle: str, folded: _Folded) -> Iterator[tuple[Passage | Post, str]]:
    after = 0
    while (
        after < len(folded.sources) and (at := folded.text.find(needle, folded.starts[after])) >= 0
    ):
        after = bisect(folded.starts, at)
        yield folded.sources[after - 1]


@derived_from(*PASSAGE_KINDS)
def _stated_details(account: Account) -> dict[str, list[Evidence]]:
    """The phone numbers, e-mail addresses and handles in the account's own words."""
    found = defaultdict(list)
    for topic, evidence, value in disclosures(account):
        is_field = evidence.kind is RecordKind.PROFILE and evidence.record != FieldKind.BIO
        if topic in _CONTACT_TOPICS and evidence.kind is not RecordKind.REPOST and not is_field:
            found[last_digits(value) if topic == Topic.PHONE else squeezed(value)].append(evidence)
    return dict(found)


def compare(first: Account, second: Account) -> Match | None:
    weights: dict[str, float] = {}
    clauses, writers, evidence = [], [], []
    for writer, named in ((second, first), (first, second)):
        found = sorted(_mentions(writer, named), key=lambda each: -each[0].weight)
        for identifier, item in found:
            weights.setdefault(f"{identifier.what} of {named.id}", identifier.weight)
            evidence.append(item)
        if found:
            whats = listed([*dict.fromkeys(identifier.what for identifier, _ in found)])
            clauses.append(f"{writer.label} gives the {whats} of {named.label}.")
            writers.append(writer.label)
    mine, theirs = _stated_details(first), _stated_details(second)
    if both := [item for key, items in theirs.items() if key in mine for item in items + mine[key]]:
        weights["stated"] = _FOR_STATED
        clauses.append(f"{first.label} and {second.label} give the same contact details.")
        writers.append(second.label)
        evidence += both
    if not evidence:
        return None
    return Match(
        log_ratio=min(sum(weights.values()), _MOST),
        unrelated=None,
        summary=" ".join(clauses),
        advice=(
            f"Remove the other account's details from {listed([*dict.fromkeys(writers)])}.",
            "Never sign, mention or link to one account from the other.",
        ),
        evidence=tuple(dict.fromkeys(evidence)),
        measures={"mentions": len(set(evidence))},
    )


def _fixes(match: Match, scene: Scene) -> Iterator[Fix]:
    return fixes_for(Action.REWORD, match.evidence)


SIGNAL = Signal(rule=NAME, name="names", needs=PASSAGE_KINDS, compare=compare, fixes=_fixes)
