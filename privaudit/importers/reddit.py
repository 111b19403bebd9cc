"""Reddit's export: a flat zip of CSV files."""

import re
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.audiences import PROBABLY_PUBLIC
from privaudit.importers.common.builders import (
    Ids,
    held_addresses,
    held_in_column,
    held_rows,
    post_at,
    profile,
    profile_column,
)
from privaudit.importers.common.dated import each_row
from privaudit.importers.common.dates import Moment
from privaudit.importers.common.layouts import FileKind, Files, LaidOutImporter, columns, holds
from privaudit.importers.common.offers import (
    CHOOSING_AUDIENCE,
    DELETE_FROM_MENU,
    EDITING,
    WRITING,
    usual_offers,
)
from privaudit.importers.common.tables import Row, read_table
from privaudit.importers.common.values import birthday, joined, links_in
from privaudit.model.actions import Action, Offer
from privaudit.model.records import (
    PRIVATE,
    PUBLIC,
    Contact,
    FieldKind,
    HoldingKind,
    Person,
    PostKind,
    Record,
    Relation,
)

_ITEM = ("permalink", "date", "subreddit", "body")
_QUOTED = re.compile(r"^ {0,3}(?:>|&gt;)(?!!).*\n?", re.MULTILINE)
_THREAD = re.compile(r"/comments/([a-z0-9]+)/")
_MENTION = re.compile(r"(?<![\w/])/?u/([\w-]{3,20})")
_OWN_SITE = re.compile(r"https?://(?:\w+\.)?reddit\.com/")

_OFFERS = usual_offers(
    DELETE_FROM_MENU,
    Offer(
        Action.REWORD,
        "Edit each one. A title cannot be edited: if it is in the title, delete the post.",
        WRITING,
    ),
    without=(*EDITING, *CHOOSING_AUDIENCE),
)


class Reddit(LaidOutImporter):
    id = "reddit"
    title = "Reddit"
    offers = _OFFERS
    kinds: ClassVar = {
        "posts": FileKind(r"posts\.csv", columns(*_ITEM, "title")),
        "comments": FileKind(r"comments\.csv", columns(*_ITEM, "parent")),
        "statistics": FileKind(r"statistics\.csv", holds(r"^\W*statistic\W*value", "accountname")),
        "birthdate": FileKind(r"birthdate\.csv"),
        "phone": FileKind(r"linked_phone_number\.csv"),
        "friends": FileKind(r"friends\.csv"),
        "joined": FileKind(r"subscribed_subreddits\.csv"),
        "moderated": FileKind(r"moderated_subreddits\.csv"),
        "logins": FileKind(r"ip_logs\.csv"),
        "messages": FileKind(r"(?:chat_history|messages(?:_archive)?)\.csv"),
    }
    others = r"[^/]+\.csv"
    harmless = r"(?:\w+_(?:headers|votes)|(?:saved|hidden)_\w+|checkfile|announcements)\.csv$"
    private = (
        r"(?:account_gender|approved_submitter|drafts|gild|gold|linked_identities|multireddits"
        r"|payouts|persona|purchases|scheduled_posts|sensitive_ads|stripe|subscriptions|twitter"
        r"|user_preferences)\w*\.csv$"
    )

    def owners(self, files: Files) -> Iterator[str]:
        return (_statistics(member).get("account name", "") for member in files["statistics"])

    def read(self, tree: Tree) -> Iterator[Record]:
        files = self.sort(tree)
        yield from files.read(
            {
                "posts": partial(_writing, PostKind.POST),
                "comments": partial(_writing, PostKind.COMMENT),
                "statistics": _account,
                "birthdate": _birthdate,
                "phone": partial(profile_column, FieldKind.PHONE, "phone_number", PRIVATE),
                "friends": _friends,
                "joined": partial(profile_column, FieldKind.COMMUNITY, "subreddit", PRIVATE),
                "moderated": partial(
                    profile_column, FieldKind.COMMUNITY, "subreddit", PROBABLY_PUBLIC
                ),
                "logins": partial(held_in_column, "ip"),
                "messages": partial(held_rows, HoldingKind.MESSAGES),
            }
        )
        yield from files.require("posts", "posts.csv")
        yield from files.require("comments", "comments.csv")


def _statistics(member: Member) -> dict[str, str]:
    rows = read_table(member, "statistic", "value")
    return {row["statistic"].casefold(): row["value"] for row in rows}


def _account(member: Member) -> Iterator[Record]:
    values = _statistics(member)
    if not values["account name"]:
        raise ValueError("no account")
    yield from profile(PUBLIC, {FieldKind.USERNAME: values["account name"]})
    yield from profile(PRIVATE, {FieldKind.EMAIL: values.get("email address")})


def _birthdate(member: Member) -> Iterator[Record]:
    days = tuple(birthday(row["birthdate"]) for row in read_table(member, "birthdate"))
    return profile(PRIVATE, {FieldKind.BIRTHDAY: days})


def _friends(member: Member) -> Iterator[Record]:
    for row in read_table(member, "username"):
        yield Contact(Person(handle=row["username"]), Relation.FOLLOWING, PRIVATE)


def _writing(kind: PostKind, member: Member) -> Iterator[Record]:
    prefix = "t3_" if kind is PostKind.POST else "t1_"
    ids = Ids(prefix + "[a-z0-9]{1,13}")

    def written(row: Row, when: Moment | None) -> Iterator[Record]:
        stated = row["id"].removeprefix(prefix)
        id = ids.of(kind, when, prefix + stated)
        # A permalink holds the title, and for a post on a profile the owner's name.
        thread = _THREAD.search(row["permalink"])
        url = f"https://www.reddit.com/comments/{thread[1]}" if thread else ""
        if url and kind is PostKind.COMMENT and id == prefix + stated:
            url += f"/_/{stated}"
        body = "" if row["body"] in ("[deleted]", "[removed]") else _QUOTED.sub("", row["body"])
        text = joined(row["title"], body)
        yield post_at(
            when,
            id,
            PROBABLY_PUBLIC,
            text,
            kind,
            url=url,
            native_id=stated if id == prefix + stated else "",
            # A post on a profile is filed under "u_" and the owner's name.
            community="" if row["subreddit"].startswith("u_") else row["subreddit"],
            links=() if _OWN_SITE.match(row["url"]) else links_in(row["url"]),
            mentioned=tuple(Person(handle=each) for each in dict.fromkeys(_MENTION.findall(text))),
        )

    table = read_table(member, "date", "body")
    yield from each_row(member, table, "date", written, harmless="ip|gildings|link|parent|media")
    yield from held_addresses((cell for _, cell in table.cells("ip")), member)


PLUGINS = [Reddit()]
