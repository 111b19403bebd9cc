"""Joins an X archive's files to their readers."""

from collections.abc import Iterator

from privaudit.archive.tree import Tree
from privaudit.importers.x.attachments import profile_pictures
from privaudit.importers.x.catalogue import Catalogue
from privaudit.importers.x.extras import read_extras
from privaudit.importers.x.people import read_chats, read_contacts, read_holdings
from privaudit.importers.x.profile import account_id, read_profile, timeline_visibility
from privaudit.importers.x.tweets import read_tweets
from privaudit.model.records import Record


def read_export(tree: Tree) -> Iterator[Record]:
    catalogue = Catalogue(tree)
    timeline, faults = timeline_visibility(catalogue)
    yield from faults
    yield from read_profile(catalogue)
    yield from profile_pictures(tree)
    yield from read_tweets(tree, catalogue, timeline)
    yield from read_contacts(catalogue, timeline)
    yield from read_chats(catalogue, account_id(catalogue))
    yield from read_holdings(catalogue)
    yield from read_extras(catalogue)
    yield from catalogue.shortfalls()
