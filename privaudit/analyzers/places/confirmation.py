"""Holds a finding against records that were never shown."""

import numpy as np

from privaudit.analyzers.common.geometry import Floats, metres, to_points
from privaudit.analyzers.common.sources import is_private
from privaudit.analyzers.places.infer import guess_places
from privaudit.analyzers.places.ranking import SAME_PLACE_M, Role
from privaudit.model.account import Account, derived_from
from privaudit.model.levels import Audience, Confidence


def confirmation(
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
        is_firm = guess.confidence in (Confidence.MEDIUM, Confidence.HIGH)
        if guess.role is role and is_firm and not (current and guess.former):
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
