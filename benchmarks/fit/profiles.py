"""Fits the weights of the profile link and the scale of the face link.

The profiles are Febrl's generated names, birthdays and towns. The faces are LFW's.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from benchmarks.accuracy.faces_data import LFW, sights_of
from benchmarks.data import rows
from benchmarks.fit.calibration import calibration_of
from benchmarks.fit.export import fit_logistic
from privaudit.analyzers.common.spelling import Likeness
from privaudit.analyzers.link import photo
from privaudit.analyzers.link.profile import comparing, measured, rarity
from privaudit.analyzers.link.profile.measured import Rates, Weights
from privaudit.media.pixels.models import HOG
from privaudit.model.account import Account
from privaudit.model.records import PUBLIC, FieldKind, Photo, ProfileField

Row = dict[str, str]
Twins = tuple[Row, Row]

KINDS = {"name": FieldKind.NAME, "birthday": FieldKind.BIRTHDAY, "town": FieldKind.CITY}


class Shown(NamedTuple):
    """How often one profile shows each part."""

    name: float = 1.0
    birthday: float = 1.0
    year: float = 1.0
    town: float = 1.0


def twins(*tables: str) -> list[Twins]:
    """Each person's original record and one corrupted copy."""
    people: dict[tuple[str, str], dict[bool, Row]] = defaultdict(dict)
    for table in tables:
        for row in rows(f"febrl/dataset{table}.csv.gz"):
            people[table[0], row["entity"]].setdefault(row["rec_id"].endswith("org"), row)
    return [(found[True], found[False]) for found in people.values() if len(found) == 2]


def birthday(row: Row) -> str:
    digits = row["date_of_birth"]
    return f"{digits[:4]}-{digits[4:6]}-{digits[6:]}" if digits else ""


def fit_census() -> rarity.Census:
    shares: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    for row in rows("names/us-census-1990.csv.gz"):
        is_family = row["kind"] == "last"
        # First names are given as a percentage of one sex.
        shares[is_family][row["name"]] += float(row["percent"]) / (100 if is_family else 200)
    given, family = (
        {name: round(share, 5) for name, share in sorted(shares[kind].items()) if share > least}
        for kind, least in ((False, rarity.RAREST_GIVEN), (True, rarity.RAREST_FAMILY))
    )
    return rarity.Census(given, family)


def fit_rates(
    people: Sequence[Twins], read: Callable[[Row], str], level: Callable[[str, str], Likeness]
) -> Rates:
    def shares(steps: range) -> dict[Likeness, float]:
        values = (
            (read(one), read(people[(n + step) % len(people)][1]))
            for n, (one, _) in enumerate(people)
            for step in steps
        )
        counts = Counter(level(*pair) for pair in values if all(pair)) + Counter(Likeness)
        return {each: round(counts[each] / counts.total(), 5) for each in Likeness}

    return Rates(m=shares(range(1)), u=shares(range(1, 50)))


def as_profile(row: Row, shown: Shown, dice: random.Random) -> Account:
    day = birthday(row)
    values = {
        "name": f"{row['given_name']} {row['surname']}".strip(),
        "birthday": day if dice.random() < shown.year or not day else f"-{day[4:]}",
        "town": row["suburb"],
    }
    fields = tuple(
        ProfileField(KINDS[field], value, PUBLIC)
        for field, value in values.items()
        if dice.random() < getattr(shown, field) and value
    )
    return Account("a1", "febrl", profile=fields)


def in_one_town(people: Sequence[Twins]) -> list[Twins]:
    return [
        ({**one, "suburb": "yarraville"}, {**other, "suburb": "yarraville"})
        for one, other in people
    ]


def fit_weights() -> Weights:
    people = twins("2", "3")
    weights = Weights(
        given=fit_rates(people, lambda row: row["given_name"], measured.name_level),
        family=fit_rates(people, lambda row: row["surname"], measured.name_level),
        birthday=fit_rates(people, birthday, measured.birthday_level),
        town=fit_rates(people, lambda row: row["suburb"], measured.town_level),
    )
    # Calibrated on strangers from one town, since that is where a search would start.
    dice, neighbours, scores = random.Random(0), in_one_town(people), defaultdict(list)
    for present in product((0, 1), repeat=len(KINDS)):
        shown = Shown(**dict(zip(KINDS, present, strict=True)), year=0.5)
        left, right = (
            [as_profile(pair[side], shown, dice) for pair in neighbours] for side in (0, 1)
        )
        for n, step in product(range(len(people)), range(1, 60)):
            weighed = comparing.weigh(left[n], right[n - step], weights)
            scores[weighed.pattern].append(weighed.log_ratio)
    del scores[""]
    # The people are generated, so they are credited with rates down to 1 in 5,000 only.
    return replace(
        weights, unrelated={key: calibration_of(scores[key], 500) for key in sorted(scores)}
    )


def portraits() -> list[tuple[Account, Account]]:
    """Two profile photos of every LFW person who has as many, each on an account of its own."""
    dice = random.Random(0)
    albums = [sorted(folder.glob("*.jpg")) for folder in sorted(LFW.iterdir())]
    paths = [path for album in albums if len(album) > 1 for path in dice.sample(album, 2)]
    found = [
        Account("a1", "lfw", photos=(Photo("", PUBLIC, None, faces=sight.faces, is_profile=True),))
        for sight in sights_of(paths, HOG)
    ]
    return list(zip(found[::2], found[1::2], strict=True))


def fit_faces(people: Sequence[tuple[Account, Account]]) -> photo.FaceScale:
    left, right = zip(*people, strict=True)
    found = [
        (photo.closest_faces(left[a], right[b]), a == b)
        for a, b in product(range(len(people)), repeat=2)
    ]
    distances, same = np.array([(each.distance, same) for each, same in found if each]).T
    model = fit_logistic({"distance": distances}, same == 1, class_weight="balanced")
    slope, intercept = round(model.weights[0], 3), round(model.intercept, 3)
    return photo.FaceScale(
        slope, intercept, calibration_of(slope * distances[same == 0] + intercept, len(people))
    )


def refit() -> None:
    rarity.CENSUS_FILE.write_bytes(msgspec.json.encode(fit_census()) + b"\n")
    measured.WEIGHTS_FILE.write_bytes(msgspec.json.encode(fit_weights()) + b"\n")
    photo.FACES_FILE.write_bytes(msgspec.json.encode(fit_faces(portraits())) + b"\n")
