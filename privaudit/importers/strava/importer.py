"""Strava's archive: the account, its settings and its people."""

import re
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from privaudit.archive.faults import READ_FAULTS, UnreadableError
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.builders import (
    Ids,
    held_addresses,
    held_rows,
    photo_at,
    post_at,
    profile,
)
from privaudit.importers.common.dated import each_row
from privaudit.importers.common.dates import Moment
from privaudit.importers.common.guard import each_item
from privaudit.importers.common.layouts import FileKind, Files, LaidOutImporter, columns
from privaudit.importers.common.offers import COMMENTS, POSTS, usual_offers
from privaudit.importers.common.tables import Row
from privaudit.importers.common.values import birthday, joined, time_if_any
from privaudit.importers.strava.activities import Activities, is_activity_list, ordered_table
from privaudit.model.actions import Action, Offer, RecordKind
from privaudit.model.levels import Audience
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    PRIVATE,
    PUBLIC,
    Contact,
    FieldKind,
    HoldingKind,
    KnownPlace,
    Notice,
    Person,
    PostKind,
    Record,
    Relation,
    Unread,
    Visibility,
)
from privaudit.model.values import plausible_position, record_id

_ATHLETE = ("Athlete ID", "Email Address", "First Name", "Last Name", "Sex", "Description")
_SETTINGS = (
    "Include your activities in Metro and Heatmap",
    "Who can see that you were part of a group activity",
    "Who can see your activity in Flybys",
    "Who can view your training log",
    "Profile Visibility",
    "Default Activity Visibility",
)
_AUDIENCES = {
    Audience.PUBLIC: "everyone|alle|jeder|tout le monde|todos|tutti|iedereen",
    Audience.CONTACTS: "followers?|abonnenten|abonnés|seguidores|volgers",
    Audience.PRIVATE: "only (me|you)|nur (ich|du)|(moi|vous) uniquement|s[oó]lo (yo|tú|io|tu)",
}

_OFFERS = usual_offers(
    Offer(
        Action.UNLOCATE,
        "On each activity: Edit > Map visibility > hide the entire map. Hiding only the ends "
        "leaves a ring around your door.",
        (*POSTS, RecordKind.TRACK),
    ),
    Offer(Action.REWORD, "On each: Edit, and change its title and text.", (RecordKind.POST,)),
    Offer(
        Action.DELETE,
        "Set each activity or saved route so that only you can see it, or delete it.",
        (*POSTS, RecordKind.TRACK),
    ),
    Offer(Action.DELETE, "Open each activity and delete your comment.", COMMENTS),
    Offer(
        Action.MAKE_PRIVATE,
        "In the privacy controls, show your profile and activities to Followers. That leaves past "
        "activities as they are: change those too, under Edit past activities.",
    ),
)


class Strava(LaidOutImporter):
    id = "strava"
    title = "Strava"
    offers = _OFFERS
    kinds: ClassVar = {
        "activities": FileKind(r"activities\.csv", is_activity_list),
        "profile": FileKind(r"profile\.csv", columns("Athlete ID", "First Name")),
        "settings": FileKind(r"visibility_settings\.csv", columns(_SETTINGS[-1])),
        "zones": FileKind(r"privacy_zones\.csv", columns("Radius", "Latitude & Longitude")),
        "preferences": FileKind(r"general_preferences\.csv"),
        "followers": FileKind(r"followers\.csv", columns("Follower Athlete ID")),
        "following": FileKind(r"following\.csv", columns("Following Athlete ID")),
        "comments": FileKind(r"comments\.csv"),
        "posts": FileKind(r"posts\.csv"),
        "logins": FileKind(r"logins\.csv"),
        "address_book": FileKind(r"contacts\.csv"),
    }
    others = r"[^/]+\.csv|messaging\.json|profile\.\w+|(?:activities|routes|media|photos|clubs)/.+"

    def owners(self, files: Files) -> Iterator[str]:
        for member in files["profile"]:
            table, (id, *_) = ordered_table(member, *_ATHLETE)
            yield from (row[id] for row in table)

    def read(self, tree: Tree) -> Iterator[Record]:
        files = self.sort(tree)
        shown = ASSUMED_PUBLIC
        for member in files["settings"][:1]:
            try:
                shown = _default_visibility(member)
            except READ_FAULTS:
                yield Unread(member.name, "audience not understood, so activities count as public")
        yield Notice(
            "Strava's export does not say who sees each activity, or which ends of it are hidden. "
            f"Whole routes are judged as {shown.audience}; --audience changes that."
        )
        activities = Activities(tree, shown)
        yield from files.read(
            {
                "activities": activities.read,
                "profile": _profile,
                "zones": _zones,
                "preferences": _preferences,
                "followers": partial(_people, Relation.FOLLOWER),
                "following": partial(_people, Relation.FOLLOWING),
                "comments": partial(_writing, PostKind.COMMENT, ("Comment Date", "Comment")),
                "posts": partial(_writing, PostKind.POST, ("Post Date", "Post Summary", "Post")),
                "logins": _logins,
                "address_book": partial(held_rows, HoldingKind.ADDRESS_BOOK),
            }
        )
        yield from activities.unlisted()
        for member in tree.find(r"profile\.(?:jpe?g|png)")[:1]:
            yield photo_at(None, record_id("profile"), PUBLIC, member.name, is_profile=True)
        if not files["activities"]:
            yield Notice(
                "The export has no activities.csv. Give the whole zip as it was downloaded."
            )


def _default_visibility(member: Member) -> Visibility:
    table, leading = ordered_table(member, *_SETTINGS, needed=0)
    if isinstance(leading[-1], int) and len(table.columns) != len(_SETTINGS):
        raise ValueError("the last column may be another setting")
    (value,) = (row[leading[-1]].casefold() for row in table)
    (audience,) = (each for each, words in _AUDIENCES.items() if re.fullmatch(words, value))
    return Visibility(audience, assumed=True, account_wide=True)


def _profile(member: Member) -> Iterator[Record]:
    table, (_, email, first, last, _, bio) = ordered_table(member, *_ATHLETE)
    (row,) = table
    city = row["City" if isinstance(bio, str) else 7]
    name = joined(row[first], row[last], by=" ")
    yield from profile(PUBLIC, {FieldKind.NAME: name})
    yield from profile(ASSUMED_PUBLIC, {FieldKind.BIO: row[bio], FieldKind.CITY: city})
    yield from profile(PRIVATE, {FieldKind.EMAIL: row[email]})


def _zones(member: Member) -> Iterator[Record]:
    table, (address, _, centre) = ordered_table(member, "Address", "Radius", "Latitude & Longitude")
    rows = list(table)
    yield from profile(PRIVATE, {FieldKind.ADDRESS: tuple(row[address] for row in rows)})
    # A single zone is around the home. Of several, nothing says which is.
    if len(rows) == 1:
        position = plausible_position(*rows[0][centre].strip("[]").split(","))
        if position is None:
            raise UnreadableError("position not understood")
        yield KnownPlace("home", *position)


def _preferences(member: Member) -> Iterator[Record]:
    table, (born,) = ordered_table(member, "Date of Birth")
    return profile(PRIVATE, {FieldKind.BIRTHDAY: tuple(birthday(row[born]) for row in table)})


def _people(relation: Relation, member: Member) -> Iterator[Record]:
    table, (id, status) = ordered_table(member, f"{relation} Athlete ID", "Follow Status")

    def contact(row: Row) -> Iterator[Record]:
        person, time = Person(id=str(int(float(row[id])))), time_if_any(row["Created At"])
        if row[status].casefold() == "blocked":
            yield Contact(person, Relation.BLOCKED, PRIVATE, time)
        elif row[status].casefold() != "pending":
            yield Contact(person, relation, ASSUMED_PUBLIC, time)

    return each_item(member, table, contact)


def _writing(kind: PostKind, english: tuple[str, ...], member: Member) -> Iterator[Record]:
    table, (date, *texts) = ordered_table(member, *english)
    ids = Ids()

    def written(row: Row, when: Moment | None) -> Iterator[Record]:
        text = joined(*(row[column] for column in texts))
        yield post_at(when, ids.of(kind, when), ASSUMED_PUBLIC, text, kind)

    return each_row(member, table, date, written)


def _logins(member: Member) -> Iterator[Record]:
    table, (address,) = ordered_table(member, "IP Address")
    return held_addresses((row[address] for row in table), member)
