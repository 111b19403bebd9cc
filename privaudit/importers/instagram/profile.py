"""Instagram's profile and what it has recorded about the owner, from December 2020 on."""

import re
from collections.abc import Iterator

from privaudit.archive.tree import Member
from privaudit.importers.common.audiences import PROBABLY_PUBLIC
from privaudit.importers.common.builders import held
from privaudit.importers.common.meta.json_records import cleaned
from privaudit.importers.common.meta.labels import (
    NAME_LABELS,
    Item,
    Labelled,
    label_key,
    labelled_position,
    media_in,
    truth,
    value_of,
    walk,
)
from privaudit.importers.common.meta.media_items import MediaItem
from privaudit.importers.common.meta.private_files import count_records, read_logins
from privaudit.importers.common.values import PHONE
from privaudit.importers.instagram.context import InstagramContext
from privaudit.model.levels import Audience
from privaudit.model.records import (
    PRIVATE,
    PUBLIC,
    FieldKind,
    Holding,
    HoldingKind,
    Notice,
    Record,
    Unread,
)
from privaudit.model.sweep import EMAIL

USERNAME_LABELS = (
    "username",
    "benutzername",
    "nom d'utilisateur",
    "nom de profil",
    "nombre de usuario",
    "nome utente",
    "nome de usuário",
    "gebruikersnaam",
)
_SWITCH_LABELS = (
    "private account",
    "privates konto",
    "compte privé",
    "cuenta privada",
    "account privato",
    "conta privada",
    "privéaccount",
)
_LABELS = {
    FieldKind.USERNAME: USERNAME_LABELS,
    FieldKind.NAME: (*NAME_LABELS, "profile name"),
    FieldKind.BIO: (
        "bio",
        "profile bio text",
        "steckbrief",
        "biographie",
        "biografía",
        "biografia",
    ),
    FieldKind.LINK: (
        "website",
        "links",
        "profile bio link",
        "site web",
        "sitio web",
        "sito web",
        "site",
    ),
    FieldKind.EMAIL: ("email", "email address"),
    FieldKind.PHONE: ("phone number", "telefonnummer", "numéro de téléphone"),
    FieldKind.BIRTHDAY: ("date of birth", "birthday"),
}
_KINDS = {label: kind for kind, labels in _LABELS.items() for label in labels}
_SHAPES = {
    FieldKind.EMAIL: EMAIL,
    FieldKind.PHONE: PHONE,
    FieldKind.BIRTHDAY: re.compile(r"\d{4}-\d\d-\d\d"),
    FieldKind.LINK: re.compile(r"https?://\S+"),
}
_SHOWN = (FieldKind.USERNAME, FieldKind.NAME, FieldKind.BIO, FieldKind.LINK)
_FORMER = {FieldKind.USERNAME: FieldKind.FORMER_USERNAME, FieldKind.NAME: FieldKind.FORMER_NAME}
_NO_BIRTHDAY = "1919-01-01"
_ZIP_NAME = re.compile(r"instagram-([\w.]+)-\d+-\d+-\d+|([\w.]+?)_20\d{6}(?:_part_\d+)?(?:\.zip)?$")


class _Profile(Labelled, gc=False):
    media_map_data: dict[str, MediaItem] | None = None


def profile_field(
    context: InstagramContext, member: Member, kind: FieldKind, value: str
) -> Iterator[Record]:
    if kind is FieldKind.BIRTHDAY and (value == _NO_BIRTHDAY or not _SHAPES[kind].fullmatch(value)):
        return
    yield from context.field(kind, value, PUBLIC if kind in _SHOWN else PRIVATE)
    if kind is FieldKind.PHONE:
        yield from held(HoldingKind.PHONE_NUMBERS, int(bool(value)), member.name)


def read_profile(context: InstagramContext, member: Member) -> Iterator[Record]:
    def convert(record: _Profile) -> Iterator[Record]:
        items = list(walk(record.items()))
        if (is_private := truth(value_of(items, *_SWITCH_LABELS))) is not None:
            context.set_switch(is_private)
        for kind, value in _fields(items):
            yield from profile_field(context, member, kind, value)
        if context.is_threads:
            if is_private is None:
                yield Unread(member.name, "no privacy switch found; it may be in another language")
        elif not value_of(items, *USERNAME_LABELS):
            yield Unread(member.name, "no username found; the labels may be in another language")
            if named := _ZIP_NAME.match(context.origin):
                yield from context.field(FieldKind.USERNAME, named[1] or named[2], PUBLIC)
        pictures = [item.media() for item in (record.media_map_data or {}).values() if item.uri]
        for media in pictures + media_in(record.items()):
            media.is_profile = True
            context.collector.add_picture(media, PUBLIC)

    return context.each_labelled(member, _Profile, convert)


def _fields(items: list[Item]) -> Iterator[tuple[FieldKind, str]]:
    for item in items:
        shaped = (kind for kind, shape in _SHAPES.items() if shape.fullmatch(item.text))
        if kind := _KINDS.get(item.key) or next(shaped, None):
            yield kind, item.text


def _former(context: InstagramContext, kind: FieldKind | None, value: str) -> Iterator[Record]:
    """The field for an earlier value. Old names live on in links, so they count as public."""
    if kind in _FORMER:
        yield from context.field(_FORMER[kind], value, PROBABLY_PUBLIC)
    elif kind in (FieldKind.EMAIL, FieldKind.PHONE):
        yield from context.field(kind, value, PRIVATE)


def read_changes(context: InstagramContext, member: Member) -> Iterator[Record]:
    def convert(record: Labelled) -> Iterator[Record]:
        items = record.items()
        if changed := value_of(items, "changed"):
            previous = value_of(items, "previous value")
        else:  # The order is the same in every language.
            changed, previous = items[0].text, items[1].text
        return _former(context, _KINDS.get(label_key(changed)), previous)

    return context.each_labelled(member, Labelled, convert)


def read_signup(context: InstagramContext, member: Member) -> Iterator[Record]:
    def convert(record: Labelled) -> Iterator[Record]:
        context.joined = record.time()
        for kind, value in _fields(record.items()):
            yield from _former(context, kind, value)

    yield from context.each_labelled(member, Labelled, convert)
    yield from read_logins(context, member)


class _Business(Labelled, gc=False):
    title: str | None = None


def read_business(context: InstagramContext, member: Member) -> Iterator[Record]:
    """A business profile's contact details, assumed public since it may show them."""

    def convert(record: _Business) -> Iterator[Record]:
        is_bare = record.title is not None and not (record.label_values or record.string_map_data)
        for kind, value in _fields([] if is_bare else record.items()):
            if kind in (FieldKind.EMAIL, FieldKind.PHONE):
                yield from context.field(kind, value, PROBABLY_PUBLIC)

    return context.each_labelled(member, _Business, convert)


class _Autofill(Labelled, gc=False):
    street_address: str | None = None
    tel: str | None = None


def read_autofill(context: InstagramContext, member: Member) -> Iterator[Record]:
    def convert(form: _Autofill) -> Iterator[Record]:
        if form.street_address is None and form.tel is None:
            for kind, value in _fields(list(walk(form.items()))):
                yield from context.field(kind, value, PRIVATE)
        yield from context.field(FieldKind.ADDRESS, cleaned(form.street_address), PRIVATE)
        yield from profile_field(context, member, FieldKind.PHONE, cleaned(form.tel))

    return context.each_labelled(member, _Autofill, convert)


def read_privacy_changes(context: InstagramContext, member: Member) -> Iterator[Record]:
    if count_records(member) and context.shown.audience is Audience.CONTACTS:
        yield Notice(
            "This Instagram account has not always been private. What was posted while it was "
            "public may have been copied. Add --audience public to see what that would show."
        )


def read_last_position(context: InstagramContext, member: Member) -> Iterator[Record]:
    def add(record: Labelled) -> None:
        context.add_point(
            member, record.time(), labelled_position(list(walk(record.items())), context.collector)
        )

    return context.each_labelled(member, Labelled, add)


def read_place_names(context: InstagramContext, member: Member) -> Iterator[Record]:
    def convert(record: Labelled) -> Iterator[Holding]:
        items = list(walk(record.items()))
        lists = [item.vec for item in items if item.vec is not None]
        count = sum(map(len, lists)) if lists else int(any(item.value for item in items))
        return held(HoldingKind.PLACE_NAMES, count, member.name)

    return context.each_labelled(member, Labelled, convert)
