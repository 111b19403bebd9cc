"""What a user can do to a record, and where each platform offers it."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct


class RecordKind(StrEnum):
    """What evidence can point at. The first four are the kinds of post."""

    POST = "post"
    COMMENT = "comment"
    STORY = "story"
    REPOST = "repost"
    PHOTO = "photo"
    TRACK = "track"
    PROFILE = "profile"
    CONTACTS = "contacts"
    SETTING = "setting"
    HOLDING = "holding"  # something that only the export holds

    @property
    def is_item(self) -> bool:
        """One of many with a date, as opposed to a part of the account."""
        return self in _ANY_RECORD

    def noun(self, count: int) -> str:
        if count == 1:
            return self.value
        return "stories" if self is RecordKind.STORY else f"{self.value}s"


class Action(StrEnum):
    UNLOCATE = "unlocate"
    UNLOCATE_ALL = "unlocate_all"  # one setting that takes the location off every post
    STRIP = "strip"
    UNTAG = "untag"
    REWORD = "reword"
    CROP = "crop"
    COVER = "cover"
    DELETE = "delete"
    CHANGE_PROFILE = "profile"
    CLOSE_SETTINGS = "settings"
    HIDE_CONTACTS = "hide_contacts"
    RESTRICT = "restrict"
    MAKE_PRIVATE = "make_private"
    DELAY = "delay"


class DeletionTool(StrEnum):
    """Another project's program, which deletes a list of posts."""

    TWEETXER = "tweetxer"
    SHREDDIT = "shreddit"


class Offer(Struct, frozen=True):
    """One thing that a platform lets its users do. A plan uses nothing else."""

    action: Action
    how: str
    """Where to find it. Menus get renamed, so it names the gist."""
    kinds: tuple[RecordKind, ...] = ()
    """The records that it works on. Empty for an action on the whole account."""


def offer_for(offers: Iterable[Offer], action: Action, kind: RecordKind | None) -> Offer | None:
    fitting = (o for o in offers if o.action is action and (not o.kinds or kind in o.kinds))
    return next(fitting, None)


_POSTED = (RecordKind.POST, RecordKind.COMMENT, RecordKind.STORY, RecordKind.REPOST)
_ANY_RECORD = (*_POSTED, RecordKind.PHOTO, RecordKind.TRACK)
USUAL_OFFERS = (
    Offer(
        Action.UNLOCATE,
        "Edit each one and remove its place, from the text too; where that is not offered, "
        "delete it.",
        _ANY_RECORD,
    ),
    Offer(
        Action.STRIP,
        "`privaudit scrub FILES -o FOLDER` writes copies without them. Share only those.",
        _ANY_RECORD,
    ),
    Offer(Action.UNTAG, "Edit each one and remove the people tagged in it.", _ANY_RECORD),
    Offer(
        Action.REWORD,
        "Edit each one; where that is not offered, or old versions stay visible, delete it.",
        _POSTED,
    ),
    Offer(
        Action.CROP,
        "Replace each one with a cropped copy. Blurring and face-cloaking tools do not hold.",
        (RecordKind.PHOTO,),
    ),
    Offer(
        Action.COVER,
        "Replace each one with the copy that `privaudit scrub FILES -o FOLDER` writes, which "
        "paints over that part. Blurring can be undone.",
        (RecordKind.PHOTO,),
    ),
    Offer(
        Action.DELETE,
        "Open each one and delete it, or set it so that only you can see it.",
        _ANY_RECORD,
    ),
    Offer(
        Action.CHANGE_PROFILE,
        "Edit your profile, and remove or hide it. A new value should match no other account.",
    ),
    Offer(Action.CLOSE_SETTINGS, "Open the privacy settings and choose Friends."),
    Offer(Action.RESTRICT, "Remove them as followers, or leave them out of your posts' audience."),
    Offer(
        Action.MAKE_PRIVATE, "Make the account private, then remove the followers you do not know."
    ),
    Offer(Action.DELAY, "Turn off automatic sharing, and pick a different wait each time."),
)
"""For a platform whose importer does not say."""
