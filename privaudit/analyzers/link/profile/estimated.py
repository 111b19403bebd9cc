"""Weights for the fields that no data set has. Every m and u here is an estimate.

People change these freely between sites, so values that differ count for nothing.
"""

import math
import re
from difflib import SequenceMatcher

from privaudit.analyzers.common.spelling import (
    Likeness,
    level_of,
    qgram_similarity,
    similarity,
    squeezed,
    words_of,
)
from privaudit.analyzers.link.profile.rarity import (
    family_share,
    given_share,
    surprise,
)
from privaudit.analyzers.link.vocabulary import is_common_word

_KEEPS_HANDLE, _VARIES_HANDLE, _NAME_IN_HANDLE = 0.4, 0.15, 0.2
_SAME_INITIAL = 0.1
_SHORTEST_SHARED, _SAFE_INSIDE, _LONGEST_HANDLE = 4, 6, 64
_SAME_ADDRESS = 14.0
_SAME_PAGE, _SAME_SITE = 8.0, 5.0
_SAME_DETAIL, _CLOSE_DETAIL = 3.5, 2.0
_PER_RARE_WORD, _PER_COMMON_WORD, _MOST_FOR_BIO = 1.8, 0.8, 9.0
_PHONE_DIGITS = 9
_DECORATION = re.compile(r"^(?:https?://)?(?:(?:www|m)\.)?|#.*")
_TRACKER = re.compile(r"(?:utm_\w+|igsh\w*|\w+clid|mc_\w+|ref\w*|share\w*|si|s|t|feature)=")


def bare_handle(value: str) -> str:
    """Without the server, as in "@ann@example.org" and "ann.bsky.social"."""
    return value.lstrip("@").partition("@")[0].removesuffix(".bsky.social")[:_LONGEST_HANDLE]


def bare_link(value: str) -> str:
    """Without what varies between two copies of one address."""
    page, _, query = _DECORATION.sub("", value.strip().lower()).partition("?")
    kept = "&".join(part for part in query.split("&") if not _TRACKER.match(part))
    return f"{page.rstrip('/')}?{kept}".rstrip("?")


def of_handles(one: str, other: str) -> float:
    first, second = sorted(squeezed(bare_handle(value)) for value in (one, other))
    if first == second:
        return max(math.log(_KEEPS_HANDLE) + surprise(first), 0)
    blocks = SequenceMatcher(None, first, second).get_matching_blocks()
    shared = "".join(first[at : at + size] for at, _, size in blocks if size >= _SHORTEST_SHARED)
    return max(math.log(_VARIES_HANDLE) + surprise(shared) * similarity(first, second), 0)


def of_handle_and_name(handle: str, name: str) -> float:
    words = words_of(name)
    given, family = words[0], words[-1]
    runs = re.findall(r"[^\W\d_]+", " ".join(words_of(bare_handle(handle))))
    letters = "".join(runs)

    def holds(word: str) -> bool:
        """A short name inside a longer word, as "ross" in "crossword", is an accident."""
        if len(word) >= _SAFE_INSIDE:
            return word in letters
        at_edge = any(run.startswith(word) or run.endswith(word) for run in runs)
        return len(word) > 2 and (word in runs or (len(word) >= _SHORTEST_SHARED and at_edge))

    shares = [given_share(given) if holds(given) else 1.0]
    if len(words) > 1:
        if holds(family):
            is_initialled = given[0] + family in letters or letters == family + given[0]
            shares.append(
                family_share(family) * min(shares[0], _SAME_INITIAL if is_initialled else 1)
            )
        if len(given + family) >= _SAFE_INSIDE and (
            given + family in letters or family + given in letters
        ):
            shares.append(given_share(given) * family_share(family))
    return max(math.log(_NAME_IN_HANDLE / min(shares)), 0)


def of_emails(one: str, other: str) -> float:
    first, second = (re.sub(r"\+[^@]*@", "@", value.strip().casefold()) for value in (one, other))
    return _SAME_ADDRESS if first == second else 0.0


def last_digits(phone: str) -> str:
    """What stays the same with and without the country code. Empty if it is too short."""
    digits = re.sub(r"\D", "", phone)[-_PHONE_DIGITS:]
    return digits if len(digits) > 6 else ""


def of_phones(one: str, other: str) -> float:
    return _SAME_ADDRESS if "" != last_digits(one) == last_digits(other) else 0.0


def of_links(one: str, other: str) -> float:
    first, second = bare_link(one), bare_link(other)
    if first != second:
        return 0.0
    # A bare site may be an employer's or a newspaper's.
    return _SAME_PAGE if "/" in first else _SAME_SITE


def of_bios(one: str, other: str) -> float:
    """Each shared word counts, the more so if it is rare and the two texts are alike."""
    first, second = words_of(one), words_of(other)
    shared = {word for word in first if len(word) > 2 or not word.isascii()} & set(second)
    rare = sum(word.isascii() and not is_common_word(word) for word in shared)
    total = _PER_RARE_WORD * rare + _PER_COMMON_WORD * (len(shared) - rare)
    return min(total * qgram_similarity(" ".join(first), " ".join(second)), _MOST_FOR_BIO)


def of_details(one: str, other: str) -> float:
    """An employer, a school, a street or a relative: things that a few other people share."""
    level = level_of(squeezed(one), squeezed(other))
    return {Likeness.SAME: _SAME_DETAIL, Likeness.CLOSE: _CLOSE_DETAIL}.get(level, 0.0)
