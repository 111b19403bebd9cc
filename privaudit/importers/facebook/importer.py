"""Finds Facebook exports. The readers are imported only once one is found."""

from collections.abc import Iterable, Iterator

from privaudit.archive.tree import Tree
from privaudit.importers.common.meta import unshown
from privaudit.importers.common.offers import COMMENTS, POSTS, usual_offers
from privaudit.importers.contract import Importer
from privaudit.importers.facebook.layout import LAYOUT
from privaudit.model.actions import Action, Offer, RecordKind
from privaudit.model.records import Record

_OFFERS = usual_offers(
    Offer(
        Action.UNLOCATE,
        "Activity log > Your posts. On each: Edit post, and remove the place. If the text names "
        "it, set the post to Only me, since earlier versions stay visible.",
        POSTS,
    ),
    Offer(Action.UNTAG, "On each: Edit post, and remove the people tagged in it.", POSTS),
    Offer(
        Action.DELETE,
        "Activity log > Your posts > filter by date and tick them. Archive hides them and keeps "
        "them as evidence. A post in a group can only be deleted.",
        POSTS,
    ),
    Offer(
        Action.DELETE,
        "Activity log > Comments (or Events, for an answer) > delete each. Editing is not enough: "
        "earlier versions stay visible.",
        COMMENTS,
    ),
    Offer(
        Action.DELETE, "Delete each from your story archive and highlights.", (RecordKind.STORY,)
    ),
    Offer(
        Action.DELETE,
        "Activity log > Activity you're tagged in > remove the tag, and hide it from your "
        "profile. Only its author can delete it.",
        (RecordKind.REPOST,),
    ),
    Offer(
        Action.HIDE_CONTACTS,
        "Settings > How people find and contact you > Who can see your friends list > Only me. "
        "Mutual friends still show.",
    ),
    Offer(
        Action.RESTRICT,
        "On their profile: Friends > Edit friend list > Restricted. They still see public posts, "
        "and those in which they are tagged.",
    ),
    Offer(
        Action.MAKE_PRIVATE,
        "Settings > Posts: choose Friends for future posts, then Limit past posts. Tags still let "
        "others in.",
    ),
    without=[Action.REWORD],  # Readers can open the earlier versions of a post or comment.
)


class FacebookImporter(Importer):
    id = "facebook"
    title = "Facebook"
    offers = _OFFERS
    harmless = unshown.HARMLESS
    private = unshown.PRIVATE
    confirmed = False

    def locate(self, tree: Tree) -> Iterable[str]:
        return LAYOUT.locate(tree)

    def identify(self, tree: Tree) -> str | None:
        from privaudit.importers.facebook.profile import identity

        return next(map(identity, LAYOUT.sort(tree)["profile"]), None)

    def read(self, tree: Tree) -> Iterator[Record]:
        from privaudit.importers.facebook.export import read_export

        return read_export(tree)
