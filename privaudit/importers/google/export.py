"""Sorts a Takeout's files by product, and joins them to their readers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial

from privaudit.archive.tree import Member, Tree
from privaudit.importers.common.builders import Ids
from privaudit.importers.common.guard import each_member
from privaudit.importers.google.history import read_history
from privaudit.importers.google.layout import (
    LARGEST_SIDECAR,
    PHOTOS_FOLDER,
    PRIVATE_PRODUCTS,
    TIMELINE_FOLDER,
    GoogleFile,
    is_json,
    kind_of,
    sniff,
)
from privaudit.importers.google.maps import (
    read_features,
    read_profile,
    read_profile_picture,
    read_saved_list,
)
from privaudit.importers.google.photos import PhotoSource, read_photos
from privaudit.media.metadata import extension_of, is_media
from privaudit.model.errors import InputError
from privaudit.model.records import Notice, Record, Track, Unread
from privaudit.model.wording import counted, listed

_ON_THE_PHONE = (
    "Google keeps your Timeline on your phone, so this export does not hold it. On Android, open "
    "Settings > Location > Location services > Timeline > Export Timeline data. On an iPhone, open "
    "Google Maps > Your Timeline > Location and privacy settings > Export Timeline data."
)
# Only these are named in a report, since any other folder's name could be the owner's own.
_KNOWN_PRODUCTS = sorted((*PRIVATE_PRODUCTS, "Blogger", "My Maps", "YouTube and YouTube Music"))
_PHOTOS = re.compile(PHOTOS_FOLDER, re.IGNORECASE)
_TIMELINE = re.compile(TIMELINE_FOLDER, re.IGNORECASE)
_MAPS = re.compile(r"Maps(?: \(.*\))?", re.IGNORECASE)
_SAVED = re.compile(r"Saved|Gespeichert|Enregistré|Guardado|Salvati|Opgeslagen", re.IGNORECASE)
_EXPECTED = re.compile(
    r"(?:Reviews|Bewertungen|(?:Saved|Labell?ed) places|Gespeicherte Orte|Profile?|Records)\.json",
    re.IGNORECASE,
)
_SMALLEST_FEATURE_BYTES = 100
_TIMELINE_KINDS = {GoogleFile.HISTORY, GoogleFile.RECENT_HISTORY, GoogleFile.TIMELINE_SETTINGS}


def read_export(tree: Tree) -> Iterator[Record]:
    products = Products(tree)
    if products.is_empty:
        raise InputError(
            "This Google Takeout holds none of Google Photos, Maps, Saved, Timeline and "
            "Profile. If it came in several parts, give all of them together."
        )
    yield from each_member(products.files[GoogleFile.PROFILE], read_profile)
    yield from each_member(products.profile_pictures, read_profile_picture)
    yield from each_member(products.files[GoogleFile.PLACES], read_features)
    yield from each_member(products.saved_lists, read_saved_list)
    yield from _timeline(products)
    ids = Ids()
    for source, members in products.photos.items():
        yield from read_photos(members, source, ids)
    yield from products.unread()
    if products.files[GoogleFile.PLACES] or products.photos[PhotoSource.MAPS]:
        yield Notice(
            "The reader of Maps reviews and places has not been confirmed on a real export. "
            "Check that the counts look right."
        )


def _product_of(origin: str, folder: str) -> str:
    """The top folder, unless the user gave a product's own folder or one that is around it."""
    steps = folder.split("/")
    if _PHOTOS.fullmatch(origin) or _MAPS.fullmatch(origin):
        return origin
    if steps[0] in _KNOWN_PRODUCTS and origin.startswith("Takeout"):
        return steps[0]
    return next((s for s in steps if _PHOTOS.fullmatch(s) or _MAPS.fullmatch(s)), steps[0])


class Products:
    def __init__(self, tree: Tree) -> None:
        self.files: defaultdict[GoogleFile, list[Member]] = defaultdict(list)
        self.photos: dict[PhotoSource, list[Member]] = {source: [] for source in PhotoSource}
        self._is_takeout = tree.origin.lower().startswith("takeout")
        self.profile_pictures: list[Member] = []
        self.saved_lists: list[Member] = []
        self._unknown: list[Member] = []
        self._passed_over: defaultdict[str, int] = defaultdict(int)
        by_product = defaultdict(list)
        product_of = cache(partial(_product_of, tree.origin))
        for member in tree:
            by_product[product_of(member.folder)].append(member)
        for product, members in by_product.items():
            if product in _KNOWN_PRODUCTS:
                self._passed_over[product] += len(members)
            else:
                self._sort(product, members)

    def _sort(self, product: str, members: list[Member]) -> None:
        is_photos = bool(_PHOTOS.fullmatch(product))
        found = list(sniff(m for m in members if not is_photos or m.size > LARGEST_SIDECAR))
        if not product:
            found += [(m, kind) for m in members if not is_json(m) and (kind := kind_of(m))]
        kinds = {kind for _, kind in found}
        for member, kind in found:
            self.files[kind].append(member)
        placed = {id(member) for member, kind in found if kind is not GoogleFile.SIDECAR}
        rest = [member for member in members if id(member) not in placed]
        if _MAPS.fullmatch(product):
            folders = {member.folder for member, kind in found if kind is GoogleFile.SIDECAR}
            self.photos[PhotoSource.MAPS] += [member for member in rest if member.folder in folders]
            rest = [member for member in rest if member.folder not in folders]
        elif GoogleFile.SIDECAR in kinds or is_photos:
            self._add_photos([m for m in rest if is_json(m) or is_media(m)], is_photos)
            return
        is_timeline = bool(_TIMELINE.fullmatch(product) or (product and kinds & _TIMELINE_KINDS))
        for member in rest:
            self._sort_leftover(member, product, is_timeline, GoogleFile.PROFILE in kinds)

    def _add_photos(self, members: list[Member], is_library: bool) -> None:
        is_library = is_library or self._is_takeout
        self.photos[PhotoSource.LIBRARY if is_library else PhotoSource.FOLDER] += members

    def _sort_leftover(
        self, member: Member, product: str, is_timeline: bool, is_profile: bool
    ) -> None:
        extension = extension_of(member.name)
        if is_timeline:
            # The rest are lists of deletions and backups.
            if member.basename == "Settings.json":
                self.files[GoogleFile.TIMELINE_SETTINGS].append(member)
            elif extension not in ("csv", "txt"):
                self._unknown.append(member)
        elif _EXPECTED.fullmatch(member.basename):
            is_empty_list = _MAPS.fullmatch(product) and member.size < _SMALLEST_FEATURE_BYTES
            (self.files[GoogleFile.PLACES] if is_empty_list else self._unknown).append(member)
        elif _SAVED.fullmatch(product) and extension == "csv":
            self.saved_lists.append(member)
        elif product and is_profile and is_media(member):
            self.profile_pictures.append(member)
        elif not product and is_media(member):
            self._add_photos([member], is_library=False)
        elif product or extension != "html":
            self._passed_over[product] += 1

    @property
    def is_empty(self) -> bool:
        return not any(
            (*self.files.values(), *self.photos.values(), self.saved_lists, self._unknown)
        )

    def unread(self) -> Iterator[Record]:
        for member in self._unknown:
            reason = "layout not recognised" if member.size else "empty file"
            yield Unread(member.name, reason if is_json(member) else "not JSON; request it as JSON")
        names = [product for product in _KNOWN_PRODUCTS if product in self._passed_over]
        if others := sum(n for product, n in self._passed_over.items() if product not in names):
            names.append(counted(others, "other file"))
        if names:
            yield Notice(
                f"Not checked in this Takeout: {listed(names)}. What privaudit does not read can "
                "hold addresses, messages and positions too."
            )


def _timeline(products: Products) -> Iterator[Record]:
    whole, recent = products.files[GoogleFile.HISTORY], products.files[GoogleFile.RECENT_HISTORY]
    records = list(read_history(whole + recent))
    yield from records
    files = whole + recent + products.files[GoogleFile.TIMELINE_SETTINGS]
    if files and not whole:
        yield Notice(_ON_THE_PHONE)
    if files and not any(isinstance(record, Track | Unread) for record in records):
        yield Unread(files[0].name, "holds no history; export your Timeline from your phone")
