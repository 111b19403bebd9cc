"""What importers yield. Times are Unix seconds in UTC; None means that the export gives none."""

from enum import StrEnum

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from privaudit.model.levels import Audience

LOOSE_PLATFORMS = ("photos", "tracks")
"""Files that are posted under no name and to no audience yet."""


class Frozen(Struct, frozen=True, gc=False):
    """Records form no cycles, so the collector need not walk hundreds of thousands of them."""


class Visibility(Frozen, frozen=True):
    audience: Audience
    assumed: bool = False
    """The export does not state the audience."""
    account_wide: bool = False
    """Follows the account's public or private switch, so `--audience` replaces it."""


PUBLIC = Visibility(Audience.PUBLIC)
CONTACTS = Visibility(Audience.CONTACTS)
PRIVATE = Visibility(Audience.PRIVATE)
ASSUMED_PUBLIC = Visibility(Audience.PUBLIC, assumed=True, account_wide=True)


class Person(Frozen, frozen=True):
    """Somebody else, by whatever the export knows. Names are not unique; ids and handles are."""

    name: str = ""
    handle: str = ""
    id: str = ""

    @property
    def identity(self) -> str:
        """The surest thing known of them."""
        return self.id or self.handle.casefold() or self.name.casefold()


class PlaceKind(StrEnum):
    DEVICE = "device"  # where a phone or camera was
    VENUE = "venue"  # a place that was picked from a list
    AREA = "area"  # a town or region; its point is only a centroid
    UNEXPLAINED = "unexplained"  # device or venue, and nobody knows whether it was shown


class Place(Frozen, frozen=True):
    """Has its own visibility, since a public post can carry camera GPS that was never shown."""

    visibility: Visibility
    kind: PlaceKind
    lat: float | None = None
    lon: float | None = None
    name: str = ""
    category: str = ""
    address: str = ""


class EmbeddedPlace(Place, frozen=True):
    """One moment can be several files: a Live Photo, a raw pair, a sidecar or plain copies."""

    members: tuple[str, ...] = ()
    """Each of those files that carries a position."""
    positions: tuple[tuple[float, float], ...] = ()
    """What each of them says. A sidecar can correct the picture, which keeps its own."""


class PostKind(StrEnum):
    POST = "post"  # also reels, reviews, check-ins and activities
    COMMENT = "comment"
    STORY = "story"
    REPOST = "repost"


class Post(Frozen, frozen=True):
    id: str
    """Unique in the account and the same in a fresh export. Reports show it: it holds no value."""
    visibility: Visibility
    time: float | None
    kind: PostKind = PostKind.POST
    text: str = ""
    place: Place | None = None
    url: str = ""
    """A link to the post. Reports show it, so it is empty if it would hold a name or handle."""
    links: tuple[str, ...] = ()
    app: str = ""
    """The app that posted it, where the export names one."""
    app_written: bool = False
    tagged: tuple[Person, ...] = ()
    """People said to have been there."""
    mentioned: tuple[Person, ...] = ()
    """People named or replied to."""
    photos: tuple[str, ...] = ()
    """`Photo.id` of each attachment."""
    time_slack: float = 0.0
    """How many seconds `time` may be off: 60 without seconds, hours without a zone."""
    utc_offset: int | None = None
    """Seconds east of UTC on the owner's clock, where the export gives it."""
    native_id: str = ""
    """The platform's own id, where deletion tools can use it."""
    community: str = ""
    """The name of the forum or group that it was posted in."""


class FieldKind(StrEnum):
    USERNAME = "username"
    FORMER_USERNAME = "former_username"
    NAME = "name"
    FORMER_NAME = "former_name"
    BIO = "bio"
    LINK = "link"
    EMAIL = "email"
    PHONE = "phone"
    ADDRESS = "address"
    BIRTHDAY = "birthday"  # YYYY-MM-DD, or --MM-DD without a year
    CITY = "city"
    HOMETOWN = "hometown"
    EMPLOYER = "employer"
    JOB = "job"
    SCHOOL = "school"
    COMMUNITY = "community"  # a forum or group that the owner has joined
    PARTNER = "partner"
    RELATIVE = "relative"
    TIME_ZONE = "time_zone"  # an IANA name


class Face(Frozen, frozen=True):
    """A face in the upright picture: its centre and size as fractions of width and height."""

    x: float
    y: float
    width: float
    height: float
    name: str = ""
    vector: bytes = b""
    """The float32 embedding, if pixels were read."""


class Camera(Frozen, frozen=True):
    """What the device wrote about itself and its owner."""

    visibility: Visibility
    model: str = ""
    serial: str = ""
    owner: str = ""


class Box(Frozen, frozen=True):
    """A part of the upright picture, as fractions of its width and height."""

    left: float
    top: float
    right: float
    bottom: float


class InscriptionKind(StrEnum):
    METADATA = "metadata"  # a caption, place name or contact field inside the file
    LETTERING = "lettering"  # read from the pixels
    CODE = "code"  # what a QR code or barcode holds


class Inscription(Frozen, frozen=True):
    """Text that a picture carries."""

    kind: InscriptionKind
    text: str
    visibility: Visibility
    boxes: tuple[Box, ...] = ()
    """One for each line of `text`, or one for a whole code."""
    field: FieldKind | None = None
    """Set where the file says what the text is, such as its creator's address."""


class Photo(Frozen, frozen=True):
    """One distinct picture or video."""

    id: str
    """As `Post.id`."""
    visibility: Visibility
    time: float | None
    member: str = ""
    """The file's name in the tree; empty if the export lacks the file."""
    place: Place | None = None
    """Only a position that its post does not carry, so that one moment is counted once."""
    camera: Camera | None = None
    tagged: tuple[Person, ...] = ()
    faces: tuple[Face, ...] = ()
    inscriptions: tuple[Inscription, ...] = ()
    is_video: bool = False
    is_profile: bool = False
    size: tuple[int, int] | None = None
    """Upright width and height in pixels."""
    signature: bytes = b""
    """What the picture looks like, in a form that survives resizing, if pixels were read."""
    time_slack: float = 0.0
    utc_offset: int | None = None


class ProfileField(Frozen, frozen=True):
    kind: FieldKind
    value: str
    visibility: Visibility


class Relation(StrEnum):
    FRIEND = "friend"
    FOLLOWER = "follower"
    FOLLOWING = "following"
    CLOSE_FRIEND = "close_friend"
    REMOVED = "removed"
    BLOCKED = "blocked"
    REQUEST_SENT = "request_sent"
    REQUEST_RECEIVED = "request_received"
    REQUEST_REJECTED = "request_rejected"


class Contact(Frozen, frozen=True):
    person: Person
    relation: Relation
    visibility: Visibility
    time: float | None = None
    employer: str = ""


class Chat(Frozen, frozen=True):
    """Who else is in a group chat. Its messages are never kept."""

    id: str
    people: tuple[Person, ...]
    visibility: Visibility = PRIVATE
    time: float | None = None
    """The latest message."""


class Track(Frozen, frozen=True, eq=False):
    """A long series of positions, as equally long columns in time order."""

    id: str
    visibility: Visibility
    times: NDArray[np.float64]
    lats: NDArray[np.float64]
    lons: NDArray[np.float64]
    is_activity: bool = False
    """One run or ride, not a history. Its id is that of its post, if it has one."""


class KnownPlace(Frozen, frozen=True):
    """A place that the owner or the platform has labelled "home" or "work"."""

    label: str
    lat: float
    lon: float
    visibility: Visibility = PRIVATE


class HoldingKind(StrEnum):
    IP_ADDRESSES = "ip_addresses"
    MESSAGES = "messages"
    PHONE_NUMBERS = "phone_numbers"
    PLACE_NAMES = "place_names"
    ADDRESS_BOOK = "address_book"


class Holding(Frozen, frozen=True):
    """A count of things that the export holds and that were never shown. No value is kept."""

    kind: HoldingKind
    count: int
    member: str
    visibility: Visibility = PRIVATE


class Setting(Frozen, frozen=True):
    """A privacy setting as it stood on export day."""

    name: str
    """One of "future_posts", "friend_list", "tagged_posts" and "friend_requests"."""
    value: str
    """One of "public", "friends_of_friends", "friends", "only_me" and "custom"."""
    visibility: Visibility = PUBLIC
    """Its effect can be seen from outside."""


class Unread(Frozen, frozen=True):
    """A file, or part of one, that should have been read. `reason` quotes nothing from it."""

    member: str
    reason: str
    audience: Audience = Audience.PUBLIC
    """The widest that it may have had. It leaves a check incomplete for whoever could see it."""


class Notice(Frozen, frozen=True):
    """A limit of this export that the user should know. It quotes nothing from the export."""

    text: str


Record = (
    Post
    | Photo
    | ProfileField
    | Contact
    | Chat
    | Track
    | KnownPlace
    | Holding
    | Setting
    | Unread
    | Notice
)
