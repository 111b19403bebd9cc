"""The public account under her own name, as an Instagram export."""

from collections.abc import Iterator, Sequence
from typing import Any

from benchmarks.samples import life
from benchmarks.samples.life import Moment
from benchmarks.samples.meta import garbled_json, media_item
from benchmarks.samples.pictures import snapshot

PROFILE = {
    "Username": life.USERNAME,
    "Name": life.NAME,
    "Bio": "Maps, climbing and too much tea.",
    "Email": life.EMAIL,
    "Private Account": "False",
}
FOLLOWERS = (*life.FRIENDS[:30], *life.STRANGERS[:10])
FOLLOWING = life.FRIENDS[:35]


def handle(name: str) -> str:
    return name.lower().replace(" ", ".")


def uri(moment: Moment) -> str:
    return f"media/posts/{moment.time}.jpg"


def files(moments: list[Moment]) -> Iterator[tuple[str, bytes]]:
    posts = [moment for moment in moments if moment.platform == "instagram"]
    fields = {key: {"href": "", "value": value, "timestamp": 0} for key, value in PROFILE.items()}
    documents = {
        "personal_information/personal_information/personal_information.json": {
            "profile_user": [{"title": "User Information", "string_map_data": fields}]
        },
        "your_instagram_activity/media/posts_1.json": [
            {"media": [media_item(uri(post), post, post.text)]} for post in posts
        ],
        "connections/followers_and_following/followers_1.json": _people(FOLLOWERS),
        "connections/followers_and_following/following.json": {
            "relationships_following": _people(FOLLOWING)
        },
    }
    yield from ((name, garbled_json(document)) for name, document in documents.items())
    yield from ((uri(post), snapshot(post.picture or 0, 1)) for post in posts)


def _people(names: Sequence[str]) -> list[dict[str, Any]]:
    since = life.at(life.FIRST_DAY, 12)
    entries = ({"href": "", "value": handle(name), "timestamp": since} for name in names)
    return [{"title": "", "media_list_data": [], "string_list_data": [e]} for e in entries]
