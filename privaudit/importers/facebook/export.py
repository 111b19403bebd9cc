"""Joins Facebook's files to their readers."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.audiences import PROBABLY_PUBLIC
from privaudit.importers.common.guard import missing_posts
from privaudit.importers.common.meta import private_files
from privaudit.importers.facebook import events, locations, people, pictures, posts, profile
from privaudit.importers.facebook.context import FacebookContext
from privaudit.importers.facebook.layout import LAYOUT
from privaudit.model.records import ASSUMED_PUBLIC, PRIVATE, Notice, PostKind, Record, Relation

_READERS: dict[str, Callable[[FacebookContext, Member], Iterable[Record]]] = {
    "settings": people.read_settings,
    "profile": profile.read_profile,
    "profile_updates": pictures.read_profile_updates,
    "friends": partial(people.read_contacts, Relation.FRIEND),
    "followers": partial(people.read_contacts, Relation.FOLLOWER),
    "following": partial(people.read_contacts, Relation.FOLLOWING),
    "removed": partial(people.read_contacts, Relation.REMOVED),
    "blocked": partial(people.read_contacts, Relation.BLOCKED),
    "sent": partial(people.read_contacts, Relation.REQUEST_SENT),
    "received": partial(people.read_contacts, Relation.REQUEST_RECEIVED),
    "rejected": partial(people.read_contacts, Relation.REQUEST_REJECTED),
    "cities": locations.read_cities,
    "posts": partial(posts.read_posts, PostKind.POST, ASSUMED_PUBLIC),
    "app_posts": partial(posts.read_posts, PostKind.POST, ASSUMED_PUBLIC),
    "reels": partial(posts.read_posts, PostKind.POST, ASSUMED_PUBLIC),
    "archived": partial(posts.read_posts, PostKind.POST, PRIVATE),
    "check_ins": partial(posts.read_posts, PostKind.POST, ASSUMED_PUBLIC),
    "posts_elsewhere": partial(posts.read_posts, PostKind.POST, PROBABLY_PUBLIC),
    "comments": partial(posts.read_posts, PostKind.COMMENT, PROBABLY_PUBLIC),
    # What others post about the owner shows on the timeline, but is not the owner's own words.
    "posts_by_others": partial(posts.read_posts, PostKind.REPOST, ASSUMED_PUBLIC),
    "tagged_places": posts.read_tagged_places,
    "tagged_photos": posts.read_tagged_photos,
    "stories": partial(posts.read_posts, PostKind.STORY, ASSUMED_PUBLIC),
    "listings": posts.read_listings,
    "post_edits": partial(posts.read_edits, PostKind.POST),
    "comment_edits": partial(posts.read_edits, PostKind.COMMENT),
    "places_made": posts.read_places_made,
    "events": events.read_events,
    "event_answers": events.read_answers,
    "albums": pictures.read_album,
    "pictures": pictures.read_pictures,
    "positions": locations.read_positions,
    "place_names": locations.read_place_names,
    "time_zone": locations.read_time_zone,
    "groups": profile.read_groups,
    "linked": profile.read_linked_accounts,
    "logins": private_files.read_logins,
    "address_book": private_files.read_address_book,
    "threads": private_files.read_thread,
}


def read_export(tree: Tree) -> Iterator[Record]:
    files = LAYOUT.sort(tree)
    LAYOUT.check_format(tree, files)
    context = FacebookContext(tree)
    yield from context.run(files, _READERS)
    yield from context.finish()
    if not files["posts"]:
        yield missing_posts("posts/your_posts_1.json")
    if any(context.collector.entries()):
        yield Notice(
            "Facebook's export does not say who can see each post. They are judged as public "
            "unless --audience contacts says that they are for friends only."
        )
