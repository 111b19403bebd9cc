"""Instagram's rules for audiences and people, whatever the files' format."""

import re
from collections.abc import Iterator

from privaudit.archive.tree import Tree
from privaudit.importers.common.audiences import PROBABLY_PUBLIC, assumed, switched_to, wider
from privaudit.importers.common.meta.context import MetaContext
from privaudit.importers.common.meta.entries import ListedPost
from privaudit.importers.common.meta.page_clock import Header, PageClock, pacific_clock
from privaudit.model.records import ASSUMED_PUBLIC, PRIVATE, Contact, Person, PostKind, Relation

HANDLE = re.compile(r"[A-Za-z0-9_](?:[A-Za-z0-9_.]{0,28}[A-Za-z0-9_])?")
_MENTION = re.compile(rf"(?<![\w.@/])@({HANDLE.pattern})")


class InstagramContext(MetaContext):
    def __init__(self, tree: Tree, *, is_threads: bool = False) -> None:
        super().__init__(tree, positions_are_private=False)
        self.is_threads = is_threads
        self.shown = ASSUMED_PUBLIC
        """The audience of posts and follower lists."""

    def clock(self, header: Header) -> PageClock:
        return pacific_clock(header)

    def set_switch(self, is_private: bool) -> None:
        stated = switched_to(is_private)
        # Two exports may disagree, and nothing says which is the newer.
        self.shown = stated if self.shown.assumed else wider(self.shown, stated)

    def entry(self, kind: PostKind, time: float | None, text: str, owner: str = "") -> ListedPost:
        """`owner` is the account whose post a comment is on."""
        visibility = self.shown
        if kind is PostKind.STORY:
            visibility = assumed(self.shown)
        elif kind is PostKind.COMMENT and owner not in self.own_names:
            visibility = PROBABLY_PUBLIC
        entry = ListedPost(kind, visibility, time, text)
        if owner or "@" in text:
            handles = dict.fromkeys(handle.lower() for handle in (owner, *_MENTION.findall(text)))
            others = (handle for handle in handles if handle and handle not in self.own_names)
            entry.mentioned = tuple(Person(handle=handle) for handle in others)
        return entry

    def contact(self, relation: Relation, person: Person, time: float | None) -> Iterator[Contact]:
        if relation is Relation.FOLLOWER and time:
            self.contact_times.append(time)
        is_shown = relation in (Relation.FOLLOWER, Relation.FOLLOWING)
        yield Contact(person, relation, self.shown if is_shown else PRIVATE, time)
