"""Builds a platform's offers from the usual ones."""

from collections.abc import Collection

from privaudit.model.actions import USUAL_OFFERS, Action, Offer, RecordKind

POSTS = (RecordKind.POST, RecordKind.PHOTO)
COMMENTS = (RecordKind.COMMENT,)
WRITING = (RecordKind.POST, RecordKind.COMMENT)
EVERYTHING = (*POSTS, *COMMENTS, RecordKind.STORY, RecordKind.REPOST, RecordKind.TRACK)

EDITING = (Action.UNLOCATE, Action.UNTAG, Action.REWORD)
CHOOSING_AUDIENCE = (Action.MAKE_PRIVATE, Action.RESTRICT, Action.CLOSE_SETTINGS)

DELETE_FROM_MENU = Offer(Action.DELETE, "Open each one and delete it from its menu.", EVERYTHING)
"""For a platform that cannot hide a single post."""


def usual_offers(*own: Offer, without: Collection[Action] = ()) -> tuple[Offer, ...]:
    """`own`, and the usual offer for each action that is neither among them nor in `without`."""
    settled = {*without, *(offer.action for offer in own)}
    return (*own, *(offer for offer in USUAL_OFFERS if offer.action not in settled))
