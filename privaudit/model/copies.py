"""The layout of a cleaned copy, which is an allow-list, and the outcome of writing one."""

from datetime import datetime

from msgspec import UNSET, Struct, UnsetType

from privaudit.model.audit import SCHEMA, Audit
from privaudit.model.levels import Audience
from privaudit.model.records import PlaceKind, PostKind, Relation, Unread

COPY_FILE = "privaudit-copy.json"
COPY_VERSION = 1


class CopiedPlace(Struct, frozen=True, omit_defaults=True):
    kind: PlaceKind
    lat: float | None = None
    lon: float | None = None
    name: str = ""


class CopiedRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    platform: str
    audience: Audience
    assumed: bool
    time: datetime | None
    time_slack: float = 0.0
    place: CopiedPlace | None = None
    tagged: tuple[str, ...] = ()


class CopiedPost(CopiedRecord, frozen=True, kw_only=True):
    kind: PostKind
    text: str
    photos: tuple[str, ...] = ()


class CopiedPhoto(CopiedRecord, frozen=True, kw_only=True):
    file: str = ""


class CopiedContact(Struct, frozen=True):
    person: str
    relation: Relation
    audience: Audience


class Copy(Struct, frozen=True, kw_only=True):
    version: int
    id: str
    """Random, so that two copies are not taken for parts of one."""
    posts: list[CopiedPost]
    photos: list[CopiedPhoto]
    contacts: list[CopiedContact]


class Scrubbed(Struct, frozen=True, kw_only=True):
    """The outcome of writing a cleaned copy."""

    schema: int = SCHEMA
    accounts: int
    files: int
    """Photos and videos."""
    faces_covered: bool
    painted: int
    """Pictures in which writing or a code was painted over."""
    changes: dict[str, int]
    """How many records each kind of change touched."""
    left_out: tuple[Unread, ...]
    review: tuple[str, ...]
    """The ids, in the copy, of the posts that seem to hold a name still."""
    revealed: dict[str, list[str]] | UnsetType = UNSET
    """Those "names", only with `--reveal`."""
    audit: Audit
    """Of the copy."""
