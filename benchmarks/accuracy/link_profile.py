"""Fits and measures `link.profile` and the faces of `link.photo`.

    python -m benchmarks.accuracy.link_profile [--save]

The profiles are synthetic: Febrl's generated names, birthdays and towns, each given two photos
of one person from LFW. Text weights are fitted on Febrl's sets 2 and 3 and tested on set 4.
Everything else is fitted on four fifths of the LFW people and tested on the rest.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace
from PIL import Image
from sklearn.decomposition import PCA
from sklearn.metrics import roc_auc_score

from benchmarks.accuracy.faces_data import LFW, sights_of
from benchmarks.accuracy.link_pairs import FOLDS, found_at_one_percent
from benchmarks.data import rows
from benchmarks.fit.calibration import calibration_of
from benchmarks.fit.export import fit_logistic
from privaudit.analyzers.common.comparison import Calibration
from privaudit.analyzers.common.geometry import Floats, Mask
from privaudit.analyzers.common.spelling import Likeness, qgram_similarity
from privaudit.analyzers.link import photo
from privaudit.analyzers.link.infer import Link, Part
from privaudit.analyzers.link.profile import comparing, measured, rarity
from privaudit.analyzers.link.profile.measured import Rates, Weights
from privaudit.analyzers.link.signal import Match, Signal
from privaudit.media.pixels.extractors import Sight
from privaudit.media.pixels.models import HOG
from privaudit.model.account import Account
from privaudit.model.records import PUBLIC, Face, FieldKind, Photo, ProfileField

Row = dict[str, str]
Twins = tuple[Row, Row]

DRAWS = 4
FACE_SIDE = 48
KINDS = {"name": FieldKind.NAME, "birthday": FieldKind.BIRTHDAY, "town": FieldKind.CITY}


class Shown(NamedTuple):
    """How often one profile shows each part. Estimates, set before anything was measured."""

    name: float = 1.0
    birthday: float = 1.0
    year: float = 1.0
    town: float = 1.0
    face: float = 1.0


SCENARIOS = {
    "as an export holds them": Shown(name=0.97, birthday=0.9, town=0.6, face=0.75),
    "as a stranger sees them": Shown(name=0.97, birthday=0.35, year=0.5, town=0.6, face=0.75),
    "nothing removed": Shown(),
}


class Portrait(NamedTuple):
    faces: tuple[Face, ...]
    grey: Floats | None


class Profile(NamedTuple):
    account: Account
    grey: Floats | None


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


def as_profile(row: Row, portrait: Portrait | None, shown: Shown, dice: random.Random) -> Profile:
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
    if portrait is None or dice.random() >= shown.face:
        return Profile(Account("a1", "febrl", profile=fields), None)
    picture = Photo("photo", PUBLIC, None, faces=portrait.faces, is_profile=True)
    return Profile(Account("a1", "febrl", profile=fields, photos=(picture,)), portrait.grey)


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
            [as_profile(pair[side], None, shown, dice) for pair in neighbours] for side in (0, 1)
        )
        for n, step in product(range(len(people)), range(1, 60)):
            weighed = comparing.weigh(left[n].account, right[n - step].account, weights)
            scores[weighed.pattern].append(weighed.log_ratio)
    del scores[""]
    # The people are generated, so they are credited with rates down to 1 in 5,000 only.
    return replace(
        weights, unrelated={key: calibration_of(scores[key], 500) for key in sorted(scores)}
    )


def portraits() -> list[tuple[Portrait, Portrait]]:
    """Two photos of every LFW person who has as many."""
    dice = random.Random(0)
    albums = [sorted(folder.glob("*.jpg")) for folder in sorted(LFW.iterdir())]
    paths = [path for album in albums if len(album) > 1 for path in dice.sample(album, 2)]
    sights = sights_of(paths, HOG)
    found = [
        Portrait(sight.faces, grey_face(path, sight))
        for path, sight in zip(paths, sights, strict=True)
    ]
    return list(zip(found[::2], found[1::2], strict=True))


def grey_face(path: Path, sight: Sight) -> Floats | None:
    if not sight.faces:
        return None
    face = max(sight.faces, key=lambda face: face.width * face.height)
    corners = np.array([face.x, face.y]) + np.outer([-0.5, 0.5], [face.width, face.height])
    with Image.open(path) as picture:
        crop = picture.convert("L").crop(tuple((corners * sight.size).ravel()))
    levels = np.asarray(crop.resize((FACE_SIDE, FACE_SIDE)), np.float64).ravel()
    return (levels - levels.mean()) / levels.std()


def fit_faces(people: Sequence[tuple[Portrait, Portrait]]) -> photo.FaceScale:
    left, right = (
        [
            Account(
                "a1",
                "lfw",
                photos=(Photo("", PUBLIC, None, faces=pair[side].faces, is_profile=True),),
            )
            for pair in people
        ]
        for side in (0, 1)
    )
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


def product_scores(
    one: Profile, other: Profile, weights: Weights, scale: photo.FaceScale
) -> dict[str, float]:
    def part(signal: Signal, log_ratio: float, unrelated: Calibration | None) -> Part:
        return Part(signal, Match(log_ratio=log_ratio, unrelated=unrelated, summary="", advice=()))

    weighed = comparing.weigh(one.account, other.account, weights)
    text = (part(comparing.SIGNAL, weighed.log_ratio, weighed.unrelated(weights)),)
    faces = photo.closest_faces(one.account, other.account)
    face = (part(photo.SIGNAL, scale.log_ratio(faces.distance), scale.unrelated),) if faces else ()
    links = {"text": Link(text), "face": Link(face), "both": Link(text + face)}
    return {name: link.score for name, link in links.items()} | {
        f"{name} rate": link.false_match_rate for name, link in links.items()
    }


def paper_features(one: Profile, other: Profile, eigenfaces: dict[int, Floats]) -> dict[str, float]:
    """A missing field is not a number, and is later given the mean."""
    features = {}
    for field, kind in KINDS.items():
        values = one.account.values(kind) + other.account.values(kind)
        features[field] = 1 - qgram_similarity(*values) if len(values) == 2 else np.nan
    seen = [eigenfaces[id(each.grey)] for each in (one, other) if each.grey is not None]
    features["eigenfaces"] = float(np.linalg.norm(seen[0] - seen[1])) if len(seen) == 2 else np.nan
    return features


def project(people: Sequence[tuple[Portrait, Portrait]]) -> dict[int, Floats]:
    """As in the paper: the faces of the second site span the space, and 55% of its axes stay."""
    second = [pair[1].grey for pair in people if pair[1].grey is not None]
    space = PCA(int(0.55 * len(second)), random_state=0).fit(second)
    greys = [each.grey for pair in people for each in pair if each.grey is not None]
    return dict(zip(map(id, greys), space.transform(greys), strict=True))


def profile_pairs(
    records: Sequence[Twins], faces: Sequence[tuple[Portrait, Portrait]], shown: Shown
) -> Iterator[tuple[int, bool, Profile, Profile]]:
    """Every pair within each fold. Each draw gives the same faces other records."""
    dice, unused = random.Random(1), iter(records)
    for _, fold in product(range(DRAWS), range(FOLDS)):
        people = [
            [
                as_profile(row, portrait, shown, dice)
                for row, portrait in zip(next(unused), pair, strict=True)
            ]
            for pair in faces[fold::FOLDS]
        ]
        for one, other in product(people, repeat=2):
            yield fold, one is other, one[0], other[1]


def paper_scores(table: dict[str, Floats], names: Sequence[str], same: Mask) -> Floats:
    scores = np.zeros(len(same))
    for fold in range(FOLDS):
        test = table["fold"] == fold
        # Halfway between one person and two is the value that favours neither.
        middle = {
            n: np.mean([np.nanmean(table[n][~test & (same == s)]) for s in (0, 1)]) for n in names
        }
        filled = {name: np.nan_to_num(table[name], nan=middle[name]) for name in names}
        model = fit_logistic({name: column[~test] for name, column in filled.items()}, same[~test])
        scores[test] = model.log_odds(filled)[test]
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", action="store_true", help="write the shipped files")
    save = parser.parse_args().save
    if save:
        rarity.CENSUS_FILE.write_bytes(msgspec.json.encode(fit_census()) + b"\n")
    weights, faces, records = fit_weights(), portraits(), twins("4a", "4b")
    if save:
        measured.WEIGHTS_FILE.write_bytes(msgspec.json.encode(weights) + b"\n")
        photo.FACES_FILE.write_bytes(msgspec.json.encode(fit_faces(faces)) + b"\n")
    scales = [
        fit_faces([pair for n, pair in enumerate(faces) if n % FOLDS != fold])
        for fold in range(FOLDS)
    ]
    eigenfaces = project(faces)
    runs = [(name, records, shown) for name, shown in SCENARIOS.items()]
    runs.append(("nothing removed, all in one town", in_one_town(records), Shown()))
    print(f"{len(faces)} people with faces, {DRAWS} draws. Cells: AUC / found at 1% false.")
    for name, people, shown in runs:
        found = [
            {"fold": fold, "same": same}
            | product_scores(one, other, weights, scales[fold])
            | paper_features(one, other, eigenfaces)
            for fold, same, one, other in profile_pairs(people, faces, shown)
        ]
        table = {key: np.array([row[key] for row in found]) for key in found[0]}
        report(name, table, table["same"] == 1)


def report(name: str, table: dict[str, Floats], same: Mask) -> None:
    print(f"\n| {name} | paper | privaudit | strangers given 1% or less |")
    inputs = {"text": [*KINDS], "face": ["eigenfaces"], "both": [*KINDS, "eigenfaces"]}
    for method, names in inputs.items():
        cells = (
            f"{roc_auc_score(same, scores):.4f} / {found_at_one_percent(scores, same):.1%}"
            for scores in (paper_scores(table, names, same), table[method])
        )
        false = np.mean(table[f"{method} rate"][~same] <= 0.01)
        print(f"| {method} | {' | '.join(cells)} | {false:.2%} |", flush=True)


if __name__ == "__main__":
    main()
