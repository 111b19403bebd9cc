"""Finds X archives by what their files hold. The readers are imported once one is found."""

import re
from collections.abc import Iterator
from functools import cache

from privaudit.archive.tree import Tree
from privaudit.importers.common.offers import DELETE_FROM_MENU, EDITING, usual_offers
from privaudit.importers.contract import Importer
from privaudit.importers.x.attachments import TWEET_MEDIA
from privaudit.importers.x.catalogue import Catalogue, candidates, label_by_content
from privaudit.model.actions import Action, Offer
from privaudit.model.records import Record

_DATA_FOLDER = re.compile(r"(?:^|(?<=/))data/(?:js/(?:tweets/)?)?$", re.IGNORECASE)
# These mark a part that holds only media, and an archive whose files have lost their content.
_MARKERS = (
    rf"(?:data/)?(?:{TWEET_MEDIA}|profile_media|direct_messages?(?:_group)?_media)/\d+-"
    r"|data/tweets?(?:-part\d+)?\.js$"
)

_OFFERS = usual_offers(
    DELETE_FROM_MENU,
    Offer(
        Action.UNLOCATE_ALL,
        "Settings and privacy > Privacy and safety > Location information > remove it from all "
        "posts. Then delete any post that names the place in its text.",
    ),
    Offer(
        Action.MAKE_PRIVATE,
        "Settings and privacy > Privacy and safety > Audience, media and tagging > Protect your "
        "posts. Then remove the followers you do not know.",
    ),
    Offer(Action.RESTRICT, "In your list of followers, choose Remove this follower."),
    without=EDITING,
)


class XImporter(Importer):
    id = "x"
    title = "X"
    offers = _OFFERS
    harmless = (
        r"assets/|(?:css|img|js|lib)/(?!tweets/)|(?:Your archive|index)\.html$|README\.txt$"
        r"|tweets\.csv$|(?:like|ad-[\w-]+|[\w-]+-headers?|verified)(?:-part\d+)?\.js$"
    )
    private = (
        r"direct_messages?(?:_group)?_media/|(?:account-|ads-|app\b|audio-video|branch-links"
        r"|community-note-(?:batsignal|rating|tombstone)|connected-app|deleted-|device-token"
        r"|direct-message|grok|key-registry|lists-(?:member|subscribed)|mute|ni-devices"
        r"|periscope-(?:account|ban|expired|followers)|reply-prompt|saved-search|shopify"
        r"|smartblock|sso|tweetdeck|user-link-clicks)[\w-]*\.js$"
    )
    confirmed = True

    def locate(self, tree: Tree) -> set[str]:
        found = tree.roots(_MARKERS)
        labels = {m.name: label for m in candidates(tree) if (label := label_by_content(m))}
        # A stray file must not claim the photos and other exports that lie beside it.
        crowded = cache(
            lambda folder: any(m.name.startswith(folder) and m.name not in labels for m in tree)
        )
        for name, label in labels.items():
            folder = name[: name.rfind("/") + 1]
            root = _DATA_FOLDER.sub("", folder)
            is_archive = root != folder or label.category in ("account", "manifest")
            found.add(root if is_archive or not crowded(folder) else name)
        return found

    def identify(self, tree: Tree) -> str | None:
        from privaudit.importers.x.profile import account_id

        return account_id(Catalogue(tree))

    def read(self, tree: Tree) -> Iterator[Record]:
        from privaudit.importers.x.export import read_export

        return read_export(tree)
