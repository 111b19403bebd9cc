from privaudit.analyzers.about import PLUGINS
from privaudit.model.records import PUBLIC, FieldKind, Post, ProfileField
from tests.support import account, scene

(ABOUT,) = PLUGINS
DAY = 86_400
NEW_YEAR_2025 = 1_735_689_600
NAME = ProfileField(FieldKind.NAME, "Wren Halloran", PUBLIC)


def posts(*texts, start=0, every=20, **fields):
    """Some days apart, from the start of 2025."""
    days = range(start, start + every * len(texts), every)
    return [
        Post(f"p{day}", PUBLIC, NEW_YEAR_2025 + day * DAY, text=text, **fields)
        for day, text in zip(days, texts, strict=True)
    ]


def told(records, platform="x", **supplied):
    """The findings, by their subjects."""
    findings = ABOUT.run(scene(account(records, platform=platform), **supplied))
    return {finding.subject: finding for finding in findings}


def values(*texts):
    return {subject: each.revealed["value"] for subject, each in told(posts(*texts)).items()}
