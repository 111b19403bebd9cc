"""Pairs a tweet's pictures and videos with the archive's files."""

from collections import defaultdict
from collections.abc import Iterator

from privaudit.archive.names import is_video
from privaudit.archive.tree import Member, Tree
from privaudit.importers.x.shapes import TweetMedia
from privaudit.model.records import PUBLIC, Photo, Visibility
from privaudit.model.values import record_id

TWEET_MEDIA = r"(?:deleted_|community_|twitter_circle_)?tweets?_media"


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition("?")[0].partition(".")[0]


def _files(tree: Tree, folder: str) -> list[Member]:
    return [member for member in tree.find(rf"{folder}/\d+-[^/]+") if member.size]


def profile_pictures(tree: Tree) -> Iterator[Photo]:
    for member in _files(tree, "profile_media"):
        id = record_id("profile", _stem(member.name))
        yield Photo(id, PUBLIC, None, member.name, is_profile=True)


class Attachments:
    """Files are named "<tweet id>-<name in the address>"."""

    def __init__(self, tree: Tree) -> None:
        self.unclaimed: dict[str, list[str]] = defaultdict(list)
        for member in _files(tree, TWEET_MEDIA):
            self.unclaimed[member.basename.partition("-")[0]].append(member.name)

    def claim(
        self,
        tweet_id: str,
        media: tuple[TweetMedia, ...],
        visibility: Visibility,
        time: float | None,
    ) -> Iterator[Photo]:
        """The owner's own among `media`."""
        files = self.unclaimed.pop(tweet_id, [])
        for item in media:
            stem = _stem(item.media_url_https or item.media_url or "")
            if item.source_status_id or not stem:
                continue
            moves = item.type in ("video", "animated_gif")
            # A video's address is that of its thumbnail, so its file has another name.
            fitting = (
                name
                for name in files
                if (is_video(name) if moves else _stem(name) == f"{tweet_id}-{stem}")
            )
            if name := next(fitting, ""):
                files.remove(name)
            yield Photo(record_id(stem), visibility, time, name, is_video=moves)

    def without_tweets(self, visibility: Visibility) -> Iterator[Photo]:
        """Files whose tweet was not read, as when only a part with media is given."""
        for names in self.unclaimed.values():
            for name in names:
                id = record_id(_stem(name).partition("-")[2])
                yield Photo(id, visibility, None, name, is_video=is_video(name))
