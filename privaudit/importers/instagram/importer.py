"""Finds Instagram exports. The readers are imported only once one is found."""

from collections.abc import Iterable, Iterator

from privaudit.archive.tree import Tree
from privaudit.importers.common.meta import unshown
from privaudit.importers.common.offers import COMMENTS, POSTS, usual_offers
from privaudit.importers.contract import Importer
from privaudit.importers.instagram.layout import LAYOUT, THREADS_LAYOUT, early_roots
from privaudit.model.actions import Action, Offer, RecordKind
from privaudit.model.records import Record

_OFFERS = usual_offers(
    Offer(
        Action.UNLOCATE,
        "On each post: menu > Edit > tap the place > remove it, and take its name out of the "
        "caption. If it shows no place, the position came from your camera and only Instagram "
        "has it.",
        POSTS,
    ),
    Offer(Action.UNTAG, "On each post: menu > Edit > Tag people > remove each tag.", POSTS),
    Offer(Action.REWORD, "On each post: menu > Edit, and change the caption.", (RecordKind.POST,)),
    Offer(
        Action.DELETE,
        "Your activity > Posts > Select. Archive hides them and keeps them as evidence.",
        POSTS,
    ),
    Offer(Action.DELETE, "Your activity > Comments > select and delete them.", COMMENTS),
    Offer(
        Action.DELETE,
        "Take each story out of your highlights, or delete it from your story archive.",
        (RecordKind.STORY,),
    ),
    Offer(
        Action.RESTRICT,
        "In your list of followers, choose Remove. Instagram's Restrict does not hide your posts.",
    ),
    Offer(
        Action.MAKE_PRIVATE,
        "Settings > Account privacy > Private account. Then remove the followers you do not know.",
    ),
)


class InstagramImporter(Importer):
    id = "instagram"
    title = "Instagram"
    offers = _OFFERS
    harmless = unshown.HARMLESS
    private = unshown.PRIVATE
    confirmed = True

    def locate(self, tree: Tree) -> Iterable[str]:
        found = LAYOUT.locate(tree, early_roots(tree))
        # Threads can be requested alone, and then still comes in Instagram's folders.
        shared = found & THREADS_LAYOUT.locate(tree) if found else found
        return found - {r for r in shared if not any(LAYOUT.sort(tree.under(r)).values())}

    def identify(self, tree: Tree) -> str | None:
        from privaudit.importers.instagram.export import username_in

        return username_in(tree, LAYOUT)

    def read(self, tree: Tree) -> Iterator[Record]:
        from privaudit.importers.instagram.export import read_export

        return read_export(tree)
