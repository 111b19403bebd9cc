import importlib

import pytest

from privaudit.model.actions import Action, RecordKind, offer_for


def offer(platform, action, kind=None):
    importer = importlib.import_module(f"privaudit.importers.{platform}").PLUGINS[0]
    return offer_for(importer.offers, action, kind)


@pytest.mark.parametrize(
    ("platform", "action", "kind", "is_offered"),
    [
        ("x", Action.REWORD, RecordKind.POST, False),
        ("x", Action.UNLOCATE, RecordKind.POST, False),
        ("x", Action.UNLOCATE_ALL, None, True),
        ("x", Action.HIDE_CONTACTS, None, False),
        ("bluesky", Action.MAKE_PRIVATE, None, False),
        ("reddit", Action.REWORD, RecordKind.COMMENT, True),
        ("facebook", Action.HIDE_CONTACTS, None, True),
        ("facebook", Action.REWORD, RecordKind.COMMENT, False),
        ("instagram", Action.UNLOCATE, RecordKind.POST, True),
        ("instagram", Action.UNLOCATE, RecordKind.STORY, False),
    ],
)
def test_only_what_the_platform_can_do_is_offered(platform, action, kind, is_offered):
    assert bool(offer(platform, action, kind)) is is_offered


def test_a_comment_or_story_is_taken_down_in_its_own_way():
    assert "Archive" in offer("facebook", Action.DELETE, RecordKind.POST).how
    assert "Archive" not in offer("facebook", Action.DELETE, RecordKind.COMMENT).how
    assert "highlight" in offer("instagram", Action.DELETE, RecordKind.STORY).how
