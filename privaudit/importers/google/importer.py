"""Finds Takeouts and the files that people take out of them. The readers wait until then."""

import re
from collections.abc import Iterator

from privaudit.archive.tree import Tree
from privaudit.importers.common.offers import CHOOSING_AUDIENCE, EDITING, usual_offers
from privaudit.importers.contract import Importer
from privaudit.importers.google.layout import (
    EXTRAS,
    PHOTOS_FOLDER,
    PRIVATE_PRODUCTS,
    TIMELINE_FOLDER,
    GoogleFile,
    is_json,
    kind_of,
    sniff,
    takeout_roots,
)
from privaudit.importers.google.sidecar_names import pair
from privaudit.model.actions import Action, Offer, RecordKind
from privaudit.model.records import FieldKind, Record

_IN_LIBRARY = re.compile(f"(?:^|/)(?:{PHOTOS_FOLDER})/", re.IGNORECASE)
_ALBUM_FILE = re.compile(r"(?:m[eé]tad[^/]*|метаданные)\.json", re.IGNORECASE)

_OFFERS = usual_offers(
    Offer(Action.REWORD, "Maps > Contribute > Your reviews > Edit review.", (RecordKind.POST,)),
    Offer(Action.DELETE, "Maps > Contribute > Your reviews > Delete review.", (RecordKind.POST,)),
    Offer(
        Action.DELETE,
        "Take each one out of its shared album, or out of your contributions in Maps.",
        (RecordKind.PHOTO,),
    ),
    Offer(Action.DELETE, "Maps > Your Timeline > delete those days.", (RecordKind.TRACK,)),
    without=(*EDITING, *CHOOSING_AUDIENCE),
)


class GoogleImporter(Importer):
    id = "google"
    title = "Google"
    offers = _OFFERS
    harmless = (
        rf"archive_browser\.html$|(?:{PHOTOS_FOLDER})/.*\.html$|(?:{'|'.join(EXTRAS)})[^/]*$"
        rf"|(?:{TIMELINE_FOLDER})/(?:[^/]*\.(?:csv|txt)|Settings\.json)$"
    )
    private = rf"(?:{'|'.join(PRIVATE_PRODUCTS)}|history|subscriptions)/|Maps/(?:Commute|Electric)"
    confirmed = True
    reads_media = True

    def locate(self, tree: Tree) -> set[str]:
        if len(tree) == 1 and tree.members[0].name == tree.origin:
            return {tree.origin} if kind_of(tree.members[0]) else set()
        roots = takeout_roots(tree)
        inside = tuple(roots)
        outside = [member for member in tree if not member.name.startswith(inside)]
        found = {m.name: kind for m, kind in sniff(outside) if kind is not GoogleFile.PROFILE}
        sidecars = [name for name, kind in found.items() if kind is GoogleFile.SIDECAR]
        if not sidecars:
            return roots | found.keys()
        # Other pictures that lie beside these may be about to be shared, and stay loose photos.
        paired = pair((member.name for member in outside if not is_json(member)), sidecars)
        folders = {name[: name.rfind("/") + 1] for name in sidecars}
        library = {
            member.name
            for member in outside
            if _IN_LIBRARY.search(f"{tree.origin}/{member.name}")
            or (member.folder in folders and _ALBUM_FILE.fullmatch(member.basename))
        }
        return roots | found.keys() | paired.keys() | library

    def identify(self, tree: Tree) -> str | None:
        from privaudit.importers.google.maps import read_profile

        candidates = (m for m in tree.find(r"Profil[^/]*\.json") if m.name.count("/") <= 1)
        profiles = (member for member in candidates if kind_of(member) is GoogleFile.PROFILE)
        fields = (field for member in profiles for field in read_profile(member))
        return next(
            (field.value.lower() for field in fields if field.kind is FieldKind.EMAIL), None
        )

    def read(self, tree: Tree) -> Iterator[Record]:
        from privaudit.importers.google.export import read_export

        return read_export(tree)
