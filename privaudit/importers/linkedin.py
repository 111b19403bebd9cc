"""LinkedIn's Basic and Complete archives."""

import re
from collections.abc import Iterator
from functools import partial
from typing import ClassVar
from urllib.parse import unquote

from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.audiences import PROBABLY_CONTACTS, PROBABLY_PUBLIC
from privaudit.importers.common.builders import (
    Ids,
    held_in_column,
    held_rows,
    post_at,
    profile,
    profile_column,
)
from privaudit.importers.common.dated import each_row
from privaudit.importers.common.dates import Moment, moment
from privaudit.importers.common.guard import each_member
from privaudit.importers.common.layouts import FileKind, Files, LaidOutImporter, columns, holds
from privaudit.importers.common.leftovers import unknown_columns
from privaudit.importers.common.offers import DELETE_FROM_MENU, EDITING, WRITING, usual_offers
from privaudit.importers.common.tables import Row, Table, read_table, table_text
from privaudit.importers.common.values import (
    birthday,
    html_text,
    joined,
    links_in,
    profile_link,
    time_if_any,
)
from privaudit.model.actions import Action, Offer
from privaudit.model.records import (
    CONTACTS,
    PRIVATE,
    PUBLIC,
    Contact,
    FieldKind,
    HoldingKind,
    Person,
    PostKind,
    Record,
    Relation,
    Unread,
)
from privaudit.model.sweep import Holds
from privaudit.model.values import record_id

_NAME = ("First Name", "Last Name")
_SECTIONS = (
    "Certifications|Courses|Honors|Languages|Organizations|Patents|Profile Summary|Projects"
    "|Publications|Skills|Test Scores|Volunteering"
)
_PROSE = "Description|Notes|Activities|Profile Summary"
_PUBLISHED = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d")
_URN = re.compile(r"urn:li:(?:share|ugcPost|activity):(\d+)")
_HASHTAG = re.compile(r"\{hashtag\|\\?#\|([^}]*)\}")
_BACKSLASHED = re.compile(r'\\([\\"])')


def _named(stem: str) -> str:
    return stem.replace(" ", "[ _]?") + r"(?:_\d+)?\.csv"


def _is_comments(member: Member) -> bool:
    return columns("Date", "Link", "Message")(member) and holds(r"linkedin\.com/")(member)


_OFFERS = usual_offers(
    DELETE_FROM_MENU,
    Offer(Action.REWORD, "On each: menu > Edit.", WRITING),
    Offer(
        Action.HIDE_CONTACTS,
        "Settings > Visibility > Connections > off. Mutual connections still show.",
    ),
    Offer(Action.RESTRICT, "On their profile: More > Remove connection."),
    # A post keeps the audience that it was published with.
    without=(*EDITING, Action.MAKE_PRIVATE),
)


class LinkedIn(LaidOutImporter):
    id = "linkedin"
    title = "LinkedIn"
    offers = _OFFERS
    kinds: ClassVar = {
        "profile": FileKind(_named("Profile"), columns(*_NAME, "Headline", "Geo Location")),
        "connections": FileKind(_named("Connections"), columns(*_NAME, "Connected On")),
        "shares": FileKind(_named("Shares"), columns("Date", "ShareCommentary")),
        "comments": FileKind(_named("Comments"), _is_comments),
        "reposts": FileKind(_named("Instant Reposts")),
        "positions": FileKind(_named("Positions"), columns("Company Name", "Title", "Started On")),
        "education": FileKind(_named("Education")),
        "sections": FileKind(_named(f"(?:{_SECTIONS})")),
        "recommended": FileKind(_named("Recommendations (?:Given|Received)")),
        "emails": FileKind(_named("Email Addresses")),
        "phones": FileKind(_named("Phone Numbers")),
        "follows": FileKind(_named("Member Follows")),
        "invitations": FileKind(_named("Invitations"), columns("From", "inviterProfileUrl")),
        "logins": FileKind(_named("(?:Logins|Security Challenges|Registration)")),
        "messages": FileKind(_named("messages")),
        "address_book": FileKind(_named("(?:Imported )?Contacts")),
    }
    others = r"(?:(?:Jobs|Verifications|Services Marketplace)/)?[^/]+\.csv|Articles/.+\.html"
    harmless = r"(?:Endorsement|Reactions|Votes|Rich_Media|\w+[ _]Follows|Saved_Items)[^/]*\.csv$"
    private = (
        r"Jobs/|Verifications/|(?:Account[ _]Status|Ads?[ _]|Calendar|Inferences|Job[ _]|Lan[ _]Ads"
        r"|Learning|Private_identity|Receipts|Saved[ _]?Job|Search[ _]?Queries|Whatsapp"
        r"|\w+_messages)[^/]*\.csv$"
    )
    download_name = r"(?:Basic_|Complete_)?LinkedInDataExport"

    def owners(self, files: Files) -> Iterator[str]:
        # No file has the member's id. Namesakes differ in their primary address.
        emails = (row for m in files["emails"][:1] for row in read_table(m, "Email Address"))
        primary = next((row["Email Address"] for row in emails if _is_primary(row)), "")
        for member in files["profile"]:
            yield from (f"{_name(row)} {primary}" for row in read_table(member, *_NAME))

    def read(self, tree: Tree) -> Iterator[Record]:
        files = self.sort(tree)
        yield from files.read(
            {
                "profile": _profile,
                "connections": _connections,
                "shares": _shares,
                "comments": partial(_reactions, PostKind.COMMENT, "Message"),
                "reposts": partial(_reactions, PostKind.REPOST, "Link"),
                "positions": _positions,
                "education": _education,
                "sections": _section,
                "recommended": _recommendations,
                "phones": partial(profile_column, FieldKind.PHONE, "Number", PRIVATE),
                "emails": _emails,
                "follows": _follows,
                "invitations": _invitations,
                "logins": partial(held_in_column, "IP Address|Registration Ip"),
                "messages": partial(held_rows, HoldingKind.MESSAGES),
                "address_book": partial(held_rows, HoldingKind.ADDRESS_BOOK),
            }
        )
        yield from each_member(tree.find(r"Articles/.+\.html"), partial(_article, Ids()))
        # The larger archive leaves out an empty category, and the first has no posts at all.
        if not (files["shares"] or tree.find(_named("(?:Logins|Search Queries|Inferences.*)"))):
            yield Unread(
                "Shares.csv", "missing; it is in the larger archive, which arrives a day later"
            )


def _name(row: Row) -> str:
    """Without the degrees that people add after a comma."""
    return joined(row["First Name"], row["Last Name"].partition(",")[0], by=" ")


def _handle(address: str) -> str:
    return unquote(address.partition("/in/")[2].strip("/"))


def _url(address: str) -> str:
    """The form of a post's address that does not hold its author's name, or ""."""
    urn = _URN.search(unquote(address))
    return f"https://www.linkedin.com/feed/update/{urn[0]}" if urn else ""


def _is_primary(row: Row) -> bool:
    return row["Primary"].casefold() in ("yes", "true")


def _listed(cell: str) -> list[str]:
    return re.findall(r"[^\s,\[\]]+", cell)


def _profile(member: Member) -> Iterator[Record]:
    table = read_table(member, *_NAME)
    for row in table:
        sites = (re.sub(r"^[A-Z_]+:(?!//)", "", each) for each in _listed(row["Websites"]))
        twitter = (profile_link("twitter.com/", h) for h in _listed(row["Twitter Handles"]))
        shown = {
            FieldKind.NAME: _name(row),
            FieldKind.FORMER_NAME: row["Maiden Name"],
            FieldKind.BIO: joined(row["Headline"], row["Summary"]),
            FieldKind.CITY: row["Geo Location"],
            FieldKind.LINK: (*(site for site in sites if "." in site), *twitter),
        }
        yield from profile(PROBABLY_PUBLIC, shown)
        born = birthday(row["Birth Date"])
        yield from profile(
            PROBABLY_CONTACTS, {FieldKind.ADDRESS: row["Address"], FieldKind.BIRTHDAY: born}
        )
    yield from unknown_columns(member, table, "Industry|Zip Code|Instant Messengers")


def _positions(member: Member) -> Iterator[Record]:
    named = {FieldKind.EMPLOYER: "Company Name", FieldKind.JOB: "Title"}
    return _entries(member, read_table(member, "Company Name"), named)


def _education(member: Member) -> Iterator[Record]:
    return _entries(member, read_table(member, "School Name"), {FieldKind.SCHOOL: "School Name"})


def _section(member: Member) -> Iterator[Record]:
    return _entries(member, read_table(member), {})


def _entries(member: Member, table: Table, named: dict[FieldKind, str]) -> Iterator[Record]:
    """The `named` fields of a section of the profile, and its other text as a bio."""
    for row in table:
        yield from profile(PROBABLY_PUBLIC, {kind: row[name] for kind, name in named.items()})
        yield from profile(
            PROBABLY_PUBLIC, {FieldKind.BIO: joined(*(row[at] for at in table.every(_PROSE)))}
        )
    yield from unknown_columns(member, table, wanted=~Holds.PROSE)


def _recommendations(member: Member) -> Iterator[Record]:
    """Those given as comments, and those received as reposts: they are others' words."""
    kind = PostKind.COMMENT if "given" in member.basename.lower() else PostKind.REPOST
    for number, row in enumerate(read_table(member, "Text")):
        shown = PROBABLY_PUBLIC if row["Status"].casefold() in ("", "visible") else PRIVATE
        id = record_id("recommendation", kind, row["Creation Date"] or number)
        yield post_at(None, id, shown, row["Text"], kind, mentioned=(Person(_name(row)),))


def _article(ids: Ids, member: Member) -> Iterator[Record]:
    head, _, body = table_text(member).rpartition("<body")
    text, links = html_text(f"<body{body}" if head else body)
    dates = _PUBLISHED.findall(text)[:2]  # When it was created, then when it was published.
    when = moment(dates[-1], utc=True) if dates else None
    yield post_at(when, ids.of("article", when), PROBABLY_PUBLIC, text, links=links)


def _emails(member: Member) -> Iterator[Record]:
    for row in read_table(member, "Email Address"):
        shown = PROBABLY_CONTACTS if _is_primary(row) else PRIVATE
        yield from profile(shown, {FieldKind.EMAIL: row["Email Address"]})


def _connections(member: Member) -> Iterator[Record]:
    for row in read_table(member, *_NAME):
        # Somebody who has closed their account leaves a row with only a date.
        if (person := Person(_name(row), _handle(row["URL"]))) != Person():
            time = time_if_any(row["Connected On"])
            yield Contact(person, Relation.FRIEND, PROBABLY_CONTACTS, time, row["Company"])


def _follows(member: Member) -> Iterator[Record]:
    for row in read_table(member, "FullName"):
        if row["FullName"] and row["Status"].casefold() in ("", "active"):
            person, time = Person(row["FullName"]), time_if_any(row["Date"])
            yield Contact(person, Relation.FOLLOWING, PROBABLY_PUBLIC, time)


def _invitations(member: Member) -> Iterator[Record]:
    for row in read_table(member, "From", "To", "Direction"):
        sender = Person(row["From"], _handle(row["inviterProfileUrl"]))
        receiver = Person(row["To"], _handle(row["inviteeProfileUrl"]))
        is_sent = row["Direction"].casefold() == "outgoing"
        owner, other = (sender, receiver) if is_sent else (receiver, sender)
        yield from profile(PUBLIC, {FieldKind.USERNAME: owner.handle})
        yield Contact(
            other, Relation.REQUEST_SENT if is_sent else Relation.REQUEST_RECEIVED, PRIVATE
        )


def _shares(member: Member) -> Iterator[Record]:
    ids = Ids(r"\d+")

    def share(row: Row, when: Moment | None) -> Iterator[Record]:
        stated = row["Visibility"].casefold()
        # MEMBER_NETWORK is what a post to anyone gets, despite its name.
        shown = CONTACTS if "connection" in stated else PROBABLY_PUBLIC
        # The export leaves a quote on each side of every line break.
        text = _HASHTAG.sub(r"#\1", re.sub(r'"\r?\n"', "\n", row["ShareCommentary"]))
        urn = _URN.search(unquote(row["ShareLink"]))
        yield post_at(
            when,
            ids.of("share", when, urn and urn[1]),
            PUBLIC if stated == "public" else shown,
            text,
            url=_url(row["ShareLink"]),
            links=links_in(row["SharedUrl"]),
        )

    return each_row(
        member, read_table(member, "Date", "ShareCommentary"), "Date", share, harmless="MediaUrl"
    )


def _reactions(kind: PostKind, needed: str, member: Member) -> Iterator[Record]:
    ids = Ids()

    def reaction(row: Row, when: Moment | None) -> Iterator[Record]:
        text = _HASHTAG.sub(r"#\1", row["Message"])
        yield post_at(when, ids.of(kind, when), PROBABLY_PUBLIC, text, kind, url=_url(row["Link"]))

    # Unlike the other files, these escape quotes with a backslash.
    text = _BACKSLASHED.sub(lambda match: match[1].replace('"', '""'), table_text(member))
    return each_row(member, read_table(text, "Date", needed), "Date", reaction)


PLUGINS = [LinkedIn()]
