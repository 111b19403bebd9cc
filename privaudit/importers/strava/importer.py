"""Strava's archive: the account, its settings and its people."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from privaudit.archive.faults import UnreadableError
from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.audiences import PROBABLY_PUBLIC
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
from privaudit.importers.common.leftovers import unknown_columns
from privaudit.importers.common.offers import COMMENTS, POSTS, usual_offers
from privaudit.importers.common.tables import Row
from privaudit.importers.common.values import birthday, joined, time_if_any
from privaudit.importers.strava.activities import Activities, is_activity_list, ordered_table
from privaudit.importers.tracks.files import TRACK_FILE
from privaudit.model.actions import Action, Offer, RecordKind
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
)
from privaudit.model.sweep import Holds
from privaudit.model.values import plausible_position, record_id

_ATHLETE = ("Athlete ID", "Email Address", "First Name", "Last Name", "Sex", "Description")
_OFFERS = usual_offers(
    Offer(
        Action.UNLOCATE,
        "On each activity: Edit > Map visibility > hide the entire map. Hiding only the ends "
        "leaves a ring around your door. A saved route or segment, which has no date here, must "
        "be made private.",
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
        "settings": FileKind(r"visibility_settings\.csv", columns("Default Activity Visibility")),
        "zones": FileKind(r"privacy_zones\.csv", columns("Radius", "Latitude & Longitude")),
        "preferences": FileKind(r"general_preferences\.csv"),
        "followers": FileKind(r"followers\.csv", columns("Follower Athlete ID")),
        "following": FileKind(r"following\.csv", columns("Following Athlete ID")),
        "comments": FileKind(r"comments\.csv"),
        "posts": FileKind(r"posts\.csv"),
        "captions": FileKind(r"(?:media|photos)\.csv"),
        "routes": FileKind(r"routes\.csv"),
        "segments": FileKind(r"segments\.csv"),
        "clubs": FileKind(r"memberships\.csv"),
        "logins": FileKind(r"logins\.csv"),
        "address_book": FileKind(r"contacts\.csv"),
    }
    others = r"[^/]+\.csv|messaging\.json|profile\.\w+|(?:activities|routes|media|photos|clubs)/.+"
    harmless = (
        r"(?:reactions|visibility_settings|\w+_challenges|(?:starred|local_legend)_\w+)\.csv$"
        rf"|activities/[^/]+{TRACK_FILE}$"  # Only those of virtual activities stay unopened.
    )
    private = (
        r"(?:applications|bikes|blocks|components|connected_apps|email_|flags|goals|messaging"
        r"|mobile_device|monthly_recap|orders|partner_opt|shoes|structured|support)\w*\.\w+$"
    )

    def owners(self, files: Files) -> Iterator[str]:
        for member in files["profile"]:
            table, (id, *_) = ordered_table(member, *_ATHLETE)
            yield from (row[id] for row in table)

    def read(self, tree: Tree) -> Iterator[Record]:
        files = self.sort(tree)
        yield Notice(
            "Strava's export does not say who sees each activity, or which ends of it are hidden, "
            "and the default visibility does not change past activities. Whole routes are judged "
            "as public; --audience changes that."
        )
        activities = Activities(tree)
        yield from files.read(
            {
                "captions": activities.read_captions,
                "routes": activities.read_route_names,
                "activities": activities.read,
                "segments": activities.read_segments,
                "clubs": _clubs,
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
        yield from files.require("activities", "activities.csv")


def _profile(member: Member) -> Iterator[Record]:
    table, (_, email, first, last, _, bio) = ordered_table(member, *_ATHLETE)
    (row,) = table
    city = row["City" if isinstance(bio, str) else 7]
    name = joined(row[first], row[last], by=" ")
    yield from profile(PUBLIC, {FieldKind.NAME: name})
    yield from profile(ASSUMED_PUBLIC, {FieldKind.BIO: row[bio], FieldKind.CITY: city})
    yield from profile(PRIVATE, {FieldKind.EMAIL: row[email]})
    yield from unknown_columns(member, table, wanted=Holds.POSITION)


def _clubs(member: Member) -> Iterator[Record]:
    table, (_, name) = ordered_table(member, "Join Date", "Club Name")
    return profile(PROBABLY_PUBLIC, {FieldKind.COMMUNITY: tuple(row[name] for row in table)})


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
