"""Threads, an account of its own whose files come inside Instagram's export, in its shapes."""

from collections.abc import Iterable, Iterator

from privaudit.archive.tree import Tree
from privaudit.importers.common.meta import unshown
from privaudit.importers.common.offers import DELETE_FROM_MENU, EDITING, usual_offers
from privaudit.importers.contract import Importer
from privaudit.importers.instagram.layout import THREADS_LAYOUT
from privaudit.model.records import Record

_OFFERS = usual_offers(DELETE_FROM_MENU, without=EDITING)


class ThreadsImporter(Importer):
    id = "threads"
    title = "Threads"
    offers = _OFFERS
    harmless = unshown.HARMLESS
    private = unshown.PRIVATE
    confirmed = False

    def locate(self, tree: Tree) -> Iterable[str]:
        return THREADS_LAYOUT.locate(tree)

    def identify(self, tree: Tree) -> str | None:
        from privaudit.importers.instagram.export import threads_username

        return threads_username(tree)

    def read(self, tree: Tree) -> Iterator[Record]:
        from privaudit.importers.instagram.export import read_threads_export

        return read_threads_export(tree)


PLUGINS = [ThreadsImporter()]
