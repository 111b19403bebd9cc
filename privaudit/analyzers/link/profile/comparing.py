"""Weighs every field that both profiles show, and names those that match."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from privaudit.analyzers.common.comparison import Calibration, NothingToCompare
from privaudit.analyzers.common.spelling import squeezed, words_of
from privaudit.analyzers.link.profile import estimated
from privaudit.analyzers.link.profile.measured import PLACEHOLDER_DAY, Weights, load_weights
from privaudit.analyzers.link.profile.rarity import RARE_HANDLE, is_unspaced_name, surprise
from privaudit.analyzers.link.rules import PROFILE
from privaudit.analyzers.link.signal import Match, Signal, take_down_all
from privaudit.model.account import Account, derived_from
from privaudit.model.findings import Evidence
from privaudit.model.records import FieldKind as Kind
from privaudit.model.records import ProfileField
from privaudit.model.wording import listed

_TITLES = {
    Kind.FORMER_USERNAME: "former username",
    Kind.FORMER_NAME: "former name",
    Kind.EMAIL: "e-mail address",
    Kind.PHONE: "phone number",
    Kind.CITY: "town",
    Kind.HOMETOWN: "home town",
    Kind.LINK: "website",
}
_NAMES = (Kind.NAME, Kind.FORMER_NAME)
_HANDLES = (Kind.USERNAME, Kind.FORMER_USERNAME, Kind.EMAIL)
_TOWNS = (Kind.CITY, Kind.HOMETOWN)
_DETAILS = (Kind.EMPLOYER, Kind.SCHOOL, Kind.ADDRESS, Kind.PARTNER, Kind.RELATIVE)
_MOST_OF_A_KIND = 20
_WORTH_NAMING = 1.0
_MOST_LOG_RATIO = 25.0


class Agreement(NamedTuple):
    weight: float
    first: ProfileField
    second: ProfileField


class Weighed(NamedTuple):
    measured: dict[str, Agreement]
    """By "birthday", "name" and "town"."""
    estimated: list[Agreement]
    """Only fields that speak for one person."""
    echoes: list[Agreement]
    """Matches that add no weight to a better one, but would take its place if it were removed."""

    @property
    def log_ratio(self) -> float:
        total = sum(each.weight for each in (*self.measured.values(), *self.estimated))
        return min(total, _MOST_LOG_RATIO)

    @property
    def pattern(self) -> str:
        return "+".join(sorted(self.measured))

    def unrelated(self, weights: Weights) -> Calibration | None:
        return None if self.estimated else weights.unrelated.get(self.pattern)


@derived_from("profile")
def _fields(account: Account) -> dict[Kind, list[ProfileField]]:
    fields: dict[Kind, list[ProfileField]] = {}
    for field in account.profile:
        if field.kind is not Kind.TIME_ZONE and words_of(field.value):
            fields.setdefault(field.kind, []).append(field)
    return fields


def weigh(first: Account, second: Account, weights: Weights) -> Weighed:
    mine, theirs = _fields(first), _fields(second)

    def best(
        weight: Callable[[str, str], float], kinds: tuple[Kind, ...], others: tuple[Kind, ...] = ()
    ) -> Iterator[Agreement]:
        left = [field for kind in kinds for field in mine.get(kind, [])[:_MOST_OF_A_KIND]]
        right = [
            field for kind in others or kinds for field in theirs.get(kind, [])[:_MOST_OF_A_KIND]
        ]
        if left and right:
            pairs = (Agreement(weight(a.value, b.value), a, b) for a, b in product(left, right))
            yield max(pairs, key=lambda each: each.weight)

    measured = {
        field: agreement
        for field, weight, kinds in (
            ("name", weights.of_names, _NAMES),
            ("birthday", weights.of_birthdays, (Kind.BIRTHDAY,)),
            ("town", weights.of_towns, _TOWNS),
        )
        for agreement in best(weight, kinds)
    }
    # Handles and e-mail addresses are made from names, so only the best of them all counts.
    aliases = [
        *best(estimated.of_emails, (Kind.EMAIL,)),
        *best(estimated.of_handles, _HANDLES),
        *best(estimated.of_handle_and_name, _HANDLES, _NAMES),
        *best(lambda name, handle: estimated.of_handle_and_name(handle, name), _NAMES, _HANDLES),
    ]
    others = [
        *best(estimated.of_phones, (Kind.PHONE,)),
        *best(estimated.of_links, (Kind.LINK,)),
        *best(estimated.of_bios, (Kind.BIO,)),
        *(agreement for kind in _DETAILS for agreement in best(estimated.of_details, (kind,))),
    ]
    if "birthday" in measured and measured["birthday"].first.value.endswith(PLACEHOLDER_DAY):
        # Many people give this date in place of their own, but nobody in the calibration does.
        is_shared = measured["birthday"].weight > 0
        others += [measured.pop("birthday")] if is_shared else []
    aliases.sort(key=lambda each: -each.weight)
    name_weight = measured["name"].weight if "name" in measured else 0
    if aliases and aliases[0].weight > max(name_weight, 0):
        others.append(aliases.pop(0))
        if "name" in measured:
            aliases.append(measured.pop("name"))
    return Weighed(measured, [each for each in others if each.weight > 0], aliases)


def _open_names(account: Account) -> set[tuple[Kind, str]]:
    """A first name alone is not enough: many a pseudonym keeps its owner's."""
    names = (words_of(value) for value in account.values(Kind.NAME))
    whole = (
        "".join(words)
        for words in names
        if sum(len(word) > 1 for word in words) > 1 or is_unspaced_name("".join(words))
    )
    handles = (squeezed(estimated.bare_handle(value)) for value in account.values(Kind.USERNAME))
    return {(Kind.NAME, name) for name in whole} | {
        (Kind.USERNAME, each) for each in handles if each
    }


def _title(field: ProfileField) -> str:
    return _TITLES.get(field.kind, field.kind.value)


def _described(telling: list[Agreement], first: Account, second: Account) -> str:
    mine = dict.fromkeys(_title(each.first) for each in telling)
    theirs = dict.fromkeys(_title(each.second) for each in telling)
    if mine.keys() == theirs.keys():
        return f"The profiles of {first.label} and {second.label} match in " + (
            f"the {listed(list(mine))}." if mine else "nothing."
        )
    return (
        f"The {listed(list(mine))} on {first.label} can be matched to the "
        f"{listed(list(theirs))} on {second.label}."
    )


def _advice(telling: list[Agreement], first: Account, second: Account) -> Iterator[str]:
    fields = [field for each in telling for field in (each.first, each.second)]
    former = (Kind.FORMER_USERNAME, Kind.FORMER_NAME)
    if any(field.kind in former for field in fields):
        yield (
            f"To keep {first.label} and {second.label} apart, start a fresh account in place of "
            "the renamed one. Its former name stays in old replies and web archives."
        )
    current = [each for each in telling if not {each.first.kind, each.second.kind} & {*former}]
    titles = dict.fromkeys(_title(field) for each in current for field in (each.first, each.second))
    if titles:
        yield (
            f"To keep {first.label} and {second.label} apart, change or remove the "
            f"{listed(list(titles))} on {second.label}."
        )


def compare(first: Account, second: Account) -> Match | NothingToCompare:
    if not (_fields(first) and _fields(second)):
        return NothingToCompare("one account shows no profile")
    weights = load_weights()
    weighed = weigh(first, second, weights)
    everything = [*weighed.measured.values(), *weighed.estimated, *weighed.echoes]
    everything.sort(key=lambda each: -each.weight)
    least = min(_WORTH_NAMING, everything[0].weight) if everything else 0
    telling = [each for each in everything if each.weight >= least and each.weight > 0]
    evidence = (
        Evidence.of(account.id, field)
        for each in telling
        for account, field in ((first, each.first), (second, each.second))
    )
    return Match(
        log_ratio=weighed.log_ratio,
        unrelated=weighed.unrelated(weights),
        summary=_described(telling, first, second),
        advice=tuple(_advice(telling, first, second)),
        evidence=tuple(dict.fromkeys(evidence)),
        measures={"fields_matched": len({each.first.kind for each in telling})},
        is_open=bool(_open_names(first) & _open_names(second)),
    )


def distinctive(account: Account) -> str | None:
    handles = [squeezed(estimated.bare_handle(value)) for value in account.values(Kind.USERNAME)]
    if not any(handles):
        return None
    if max(map(surprise, handles)) >= RARE_HANDLE:
        return "Its username looks rare, so a search would find any other account that uses it."
    return "Its username is of a kind that many people use."


SIGNAL = Signal(
    rule=PROFILE,
    name="profiles",
    needs=("profile",),
    compare=compare,
    distinctive=distinctive,
    fixes=take_down_all,
)
