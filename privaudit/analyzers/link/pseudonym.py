"""Which of two accounts is the secret, and which accounts carry the owner's real name."""

from dataclasses import dataclass
from enum import Enum, auto

from privaudit.analyzers.common.spelling import words_of
from privaudit.analyzers.contract import Scene
from privaudit.analyzers.link.profile.rarity import (
    is_given_name,
    is_personal_name,
    is_unspaced_name,
)
from privaudit.model.account import Account
from privaudit.model.records import FieldKind

DRAFT = "draft"
_REAL_NAME_SITES = ("facebook", "linkedin")


class Secrecy(Enum):
    """Why the second of two accounts is to be kept apart from the first."""

    STATED = auto()  # it is the `--pseudonym`, or a draft
    NAMELESS = auto()  # the first carries a real name, and it does not
    UNKNOWN = auto()  # either may be the secret
    NONE = auto()  # another account is the pseudonym, or one of these is only files


@dataclass(frozen=True)
class Roles:
    known: Account
    secret: Account
    secrecy: Secrecy

    @classmethod
    def of(cls, one: Account, other: Account, scene: Scene) -> "Roles":
        """The same whichever account is given first."""
        stated = scene.supplied.get("pseudonym")

        def openness(account: Account) -> tuple[object, ...]:
            # Other things being equal, the smaller account has less to lose.
            first_posts = [(post.time or 0, post.text) for post in account.posts[:3]]
            size = len(account.posts), account.order, first_posts
            return account.platform != DRAFT, account.id != stated, name_rank(account), *size

        secret, known = sorted((one, other), key=openness)
        if one.is_loose_files or other.is_loose_files or known.id == stated:
            secrecy = Secrecy.NONE
        elif secret.platform == DRAFT or secret.id == stated:
            secrecy = Secrecy.STATED
        elif stated:
            secrecy = Secrecy.NONE
        else:
            is_nameless = name_rank(known) > name_rank(secret)
            secrecy = Secrecy.NAMELESS if is_nameless else Secrecy.UNKNOWN
        return cls(known, secret, secrecy)

    @property
    def is_settled(self) -> bool:
        return self.secrecy in (Secrecy.STATED, Secrecy.NAMELESS)

    def must_stay_apart(self, share_a_name: bool) -> bool:
        return self.secrecy is Secrecy.STATED or not (self.secrecy is Secrecy.NONE or share_a_name)


def name_rank(account: Account) -> int:
    """0 if the account shows nothing like a person's full name, and more the surer it is."""
    ranks = (
        1 + is_given_name(words[0]) + (account.platform in _REAL_NAME_SITES)
        for words in map(words_of, account.values(FieldKind.NAME))
        if is_personal_name(words) or is_unspaced_name("".join(words))
    )
    return max(ranks, default=0)


def way_to_name(start: Account, tied: dict[Account, list[Account]], past: Account) -> list[Account]:
    """The shortest chain of ties from `start` to an account with a real name, avoiding `past`."""
    chains, seen = [[start]], {start, past}
    for chain in chains:
        if name_rank(chain[-1]):
            return chain
        onward = [account for account in tied[chain[-1]] if account not in seen]
        seen.update(onward)
        chains += [[*chain, account] for account in onward]
    return []
