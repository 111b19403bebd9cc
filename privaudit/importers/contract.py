"""What an importer is. Built-in and third-party importers are written the same way."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from privaudit.archive.tree import Tree
from privaudit.model.actions import USUAL_OFFERS, Offer
from privaudit.model.records import Record

NO_PATH = "(?!)"


KEY_SEPARATOR = "\0"
"""In an account's key, it comes before a part that changes when posts are deleted."""


class Importer(ABC):
    """List instances in a module's `PLUGINS`."""

    id: ClassVar[str]
    """The `platform` in reports."""
    title: ClassVar[str]
    confirmed: ClassVar[bool] = False
    """A real export has been read with it."""
    loose: ClassVar[bool] = False
    """Takes single files, among those that belong to no platform's export."""
    offers: ClassVar[tuple[Offer, ...]] = USUAL_OFFERS
    """What the platform lets a user do to each kind of record."""
    reads_media: ClassVar[bool] = False
    """Reads the metadata inside pictures and videos itself. If not, it is added as private."""
    harmless: ClassVar[str] = NO_PATH
    """A pattern, from a folder boundary on, for paths that say nothing about the owner."""
    private: ClassVar[str] = NO_PATH
    """The same for paths that were never shown. Any other file that `read` does not open is
    swept, and is unread if it holds a position, contact details or prose."""

    @abstractmethod
    def locate(self, tree: Tree) -> Iterable[str]:
        """Where this platform's exports are: root folders ("" or "a/b/"), or single members.

        Every importer sees every input, so look at names first and at few bytes. A root claims
        all that is below it, which hides those files from loose importers.
        """

    def separate(self, tree: Tree) -> Iterable[Tree]:
        """Splits what `locate` found, where one folder can hold the exports of several accounts."""
        return [tree]

    def identify(self, tree: Tree) -> str | None:
        """A key for the account, such as its id on the platform.

        Parts that give the same answer are merged. None, as from a part that holds only media,
        joins the part to the export that it fits.
        """
        return None

    @abstractmethod
    def read(self, tree: Tree) -> Iterable[Record]:
        """Yield the records of one account, whose parts are overlaid in `tree`.

        Yield `Unread` for whatever should have been read and was not, and go on. Raise
        `InputError` only if nothing can be read.
        """
