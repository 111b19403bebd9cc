"""What the tests of the signals share."""

from privaudit.analyzers.contract import Scene
from privaudit.analyzers.engine import analyze
from privaudit.analyzers.link import PLUGINS
from privaudit.model.levels import Observer
from privaudit.model.records import PUBLIC, FieldKind, Post, ProfileField
from tests.support import account_on


def rate_of(match):
    """The false-match rate of one signal. None for an estimate."""
    return match.unrelated.rate(match.log_ratio) if match.unrelated else None


def nearby_rate_of(match):
    return match.nearby.unrelated.rate(match.nearby.log_ratio)


def posting(texts, id="a1", platform="x", **fields):
    posts = [Post(f"p{n}", PUBLIC, None, text=text, **fields) for n, text in enumerate(texts)]
    return account_on(platform, posts, id)


def with_fields(owner, visibility=PUBLIC, **fields):
    added = (ProfileField(FieldKind(kind), value, visibility) for kind, value in fields.items())
    return owner.changed(profile=(*owner.profile, *added))


def audit(*accounts, **supplied):
    return analyze(Scene(Observer.ARCHIVE, accounts, supplied=supplied), PLUGINS).findings


def verdict(*accounts, **supplied):
    """The combined finding on the first two accounts."""
    ids = tuple(each.id for each in accounts[:2])
    found = audit(*accounts, **supplied)
    return next(each for each in found if (each.rule, each.accounts) == ("link.combined", ids))
