"""Compares a home or workplace with what else the exports hold."""

import numpy as np

from privaudit.analyzers.about.claims import Kind
from privaudit.analyzers.about.infer import facts
from privaudit.analyzers.common.footprints import PLACE_RADIUS_M
from privaudit.analyzers.common.geometry import Floats, metres, to_points
from privaudit.analyzers.common.nearby import records_near
from privaudit.analyzers.common.sources import is_private
from privaudit.analyzers.places.findings import point_of
from privaudit.analyzers.places.infer import guess_places
from privaudit.analyzers.places.ranking import SAME_PLACE_M, Role
from privaudit.model.account import Account, derived_from
from privaudit.model.findings import Finding
from privaudit.model.levels import Audience
from privaudit.model.wording import counted

_SAME_TOWN_M = 30_000


def confirmation(role: Role, finding: Finding, accounts: tuple[Account, ...]) -> str | None:
    """What the owner's private records, words and other exports add to a home or workplace."""
    point = point_of(finding)
    current = bool(finding.measures["current"])
    sentences = [_agreement(role, point, current, accounts)]
    if role is Role.HOME and current:
        sentences.append(_town_in_words(point, accounts))
    if role is Role.HOME and (photos := sum(_photos_at(point, each) for each in accounts)):
        were = "was" if photos == 1 else "were"
        sentences.append(f"{counted(photos, 'photo')} {were} taken there, and may show your home.")
    return " ".join(filter(None, sentences)) or None


def _town_in_words(point: Floats, accounts: tuple[Account, ...]) -> str | None:
    """Whether the town that the owner's words give is this one. It may be out of date itself."""
    said = [fact.town for each in accounts for fact in facts(each) if fact.kind is Kind.TOWN]
    apart = [metres(to_points(town.lat, town.lon), point) for town in said if town]
    if not apart:
        return None
    if min(apart) <= _SAME_TOWN_M:
        return "Your own words put you in this area too."
    return "Your own words put you in another town, so this may be a second or an old home."


def _photos_at(point: Floats, account: Account) -> int:
    """How many photos have that position, or are in a post that has it."""
    near = {item.record for item in records_near(account, point[None], PLACE_RADIUS_M)}
    posted = {id for post in account.posts if post.id in near for id in post.photos}
    return len(posted | {photo.id for photo in account.photos if photo.id in near})


def _agreement(
    role: Role, point: Floats, current: bool, accounts: tuple[Account, ...]
) -> str | None:
    """Any of the owner's exports may agree. Only a current place can be contradicted."""
    witnesses = [
        (float(metres(known, point)), name)
        for account in accounts
        for name, known in _private_places(account, role, current)
    ]
    if not witnesses:
        return None
    apart, name = min(witnesses)
    if apart <= SAME_PLACE_M:
        return f"{name} agrees, to {max(int(np.ceil(apart / 10)), 1) * 10} m."
    return (
        f"{name} points to a different place, so this may be wrong or out of date."
        if current
        else None
    )


def _private_places(account: Account, role: Role, current: bool) -> list[tuple[str, Floats]]:
    places = [
        (f"Your saved {role} address", to_points(known.lat, known.lon))
        for known in account.known_places
        if known.label == role and known.visibility.audience is Audience.PRIVATE
    ]
    for guess in guess_places(_private_part(account)):
        if guess.role is role and guess.is_firm and not (current and guess.former):
            mostly_history = guess.visits.is_history.mean() > 0.5
            name = "location history" if mostly_history else "unshared location data"
            places.append((f"Your own {name}", guess.point))
    return places


@derived_from("posts", "photos", "tracks")
def _private_part(account: Account) -> Account:
    return Account(
        account.id,
        account.platform,
        posts=tuple(post for post in account.posts if post.place and is_private(post)),
        photos=tuple(photo for photo in account.photos if photo.place and is_private(photo)),
        tracks=tuple(filter(is_private, account.tracks)),
    )
