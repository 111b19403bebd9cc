"""Joins the files of Instagram and Threads to their readers."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.guard import missing_posts
from privaudit.importers.common.meta import private_files
from privaudit.importers.common.meta.layout import MetaLayout
from privaudit.importers.instagram import early, people, posts, profile
from privaudit.importers.instagram.context import InstagramContext
from privaudit.importers.instagram.layout import LAYOUT, THREADS_LAYOUT
from privaudit.model.records import (
    PUBLIC,
    FieldKind,
    Notice,
    Photo,
    PlaceKind,
    Post,
    PostKind,
    ProfileField,
    Record,
    Relation,
)

_READERS: dict[str, Callable[[InstagramContext, Member], Iterable[Record]]] = {
    "profile": profile.read_profile,
    "early_profile": early.read_profile,
    "profile_changes": profile.read_changes,
    "business": profile.read_business,
    "signup": profile.read_signup,
    "autofill": profile.read_autofill,
    "privacy_changes": profile.read_privacy_changes,
    "posts": partial(posts.read_posts, PostKind.POST),
    "reels": partial(posts.read_posts, PostKind.POST),
    "hidden": partial(posts.read_posts, PostKind.POST, is_hidden=True),
    "stories": partial(posts.read_posts, PostKind.STORY),
    "profile_photos": posts.read_profile_photos,
    "early_media": early.read_media,
    "comments": posts.read_comments,
    "reposts": posts.read_reposts,
    "early_comments": early.read_comments,
    "followers": partial(people.read_contacts, Relation.FOLLOWER),
    "following": partial(people.read_contacts, Relation.FOLLOWING),
    "close_friends": partial(people.read_contacts, Relation.CLOSE_FRIEND),
    "sent": partial(people.read_contacts, Relation.REQUEST_SENT),
    "received": partial(people.read_contacts, Relation.REQUEST_RECEIVED),
    "removed": partial(people.read_contacts, Relation.REMOVED),
    "blocked": partial(people.read_contacts, Relation.BLOCKED),
    "early_connections": early.read_connections,
    "last_position": profile.read_last_position,
    "place_names": profile.read_place_names,
    "logins": private_files.read_logins,
    "address_book": private_files.read_address_book,
    "threads": private_files.read_thread,
    "early_threads": early.read_threads,
}
_SAME_NAME = Notice(
    "A Threads profile has the username of its Instagram account, so anyone can tell that they "
    "belong together."
)
_REPLIES = Notice("Replies on Threads are counted as posts.")
_UNEXPLAINED = Notice(
    "Instagram's export holds positions without saying whether they are location tags that others "
    "saw or camera positions that only Instagram has. They are judged as seen with their posts."
)
_STORIES = Notice(
    "A story is shown for a day, unless it is in a highlight. The export does not say which are, "
    "so all of them are judged as still shown."
)
# These come in the same category as posts, so an export that has only them has no posts.
_BESIDE_POSTS = ("stories", "reels", "hidden", "profile_photos")
_NO_TAGS = Notice(
    "Instagram's export leaves out most location tags, and often who is tagged in your posts. "
    "Look at those in the app."
)


def username_in(tree: Tree, layout: MetaLayout) -> str | None:
    files = {kind: some for kind, some in layout.sort(tree).items() if kind.endswith("profile")}
    for record in InstagramContext(tree, is_threads=layout is THREADS_LAYOUT).run(files, _READERS):
        if isinstance(record, ProfileField) and record.kind is FieldKind.USERNAME:
            return record.value.casefold()
    return None


def read_export(tree: Tree) -> Iterator[Record]:
    files = LAYOUT.sort(tree)
    LAYOUT.check_format(tree, files)
    context = InstagramContext(tree)
    yield from context.run(files, _READERS)
    has_posts = bool(files["posts"] or files["early_media"])
    is_unexplained = False
    for record in context.finish():
        if isinstance(record, Post | Photo) and record.place:
            is_unexplained |= record.place.kind is PlaceKind.UNEXPLAINED
        yield record
    yield from _unknown_switch(context, "Instagram")
    if is_unexplained:
        yield _UNEXPLAINED
    if files["stories"]:
        yield _STORIES
    if has_posts:
        yield _NO_TAGS
    elif tree.find(r"media/posts/.+") or not any(files[kind] for kind in _BESIDE_POSTS):
        yield missing_posts("media/posts_1.json")


def threads_username(tree: Tree) -> str | None:
    """From its own profile or else from Instagram's, since the two share it."""
    return username_in(tree, THREADS_LAYOUT) or username_in(tree, LAYOUT)


def read_threads_export(tree: Tree) -> Iterator[Record]:
    files = THREADS_LAYOUT.sort(tree)
    context = InstagramContext(tree, is_threads=True)
    yield from context.run(files, _READERS)
    yield from context.field(FieldKind.USERNAME, threads_username(tree) or "", PUBLIC)
    yield from context.finish()
    yield from _unknown_switch(context, "Threads")
    yield _SAME_NAME
    if files["posts"]:
        yield _REPLIES
    elif not LAYOUT.sort(tree)["posts"]:
        yield missing_posts("threads/threads_and_replies.json")


def _unknown_switch(context: InstagramContext, title: str) -> Iterator[Notice]:
    if context.shown.assumed:
        yield Notice(
            f"privaudit could not tell whether this {title} account is private. It is judged as "
            "public unless --audience contacts says that it is private."
        )
