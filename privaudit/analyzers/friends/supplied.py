"""What the user can supply beside an export. It is private, so only the archive observer has it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b, pbkdf2_hmac
from typing import Annotated

from msgspec import Meta, Struct

from privaudit.model.account import Account

Profile = Mapping[str, frozenset[str]]
"""One person's values by field, such as {"school": {"Leeds Tech"}}."""
OWNER = "me"
RATINGS = {1: "not risky", 2: "risky", 3: "very risky"}
FEWEST_LABELS = 20
ENOUGH_LABELS = 60
DEFAULT_THRESHOLDS = (0.2, 0.5)


@dataclass(frozen=True, eq=False, repr=False)
class FriendGraph:
    """Friendships and profiles. Each distinct text is one person."""

    neighbours: Mapping[str, frozenset[str]]
    profiles: Mapping[str, Profile]


class Labels(Struct, frozen=True):
    """Ratings under keyed hashes, as they are saved."""

    schema: int
    salt: str
    accounts: dict[str, dict[str, Annotated[int, Meta(ge=1, le=3)]]]
    """By the code of the account, then by the code of the stranger."""

    def codes(self, account: Account, keys: Iterable[str]) -> list[str]:
        """What stands for each stranger. It differs from account to account."""
        secret = _secret(self.salt, account.platform, _identity(account))
        hashes = (blake2b(key.encode(errors="replace"), key=secret, digest_size=8) for key in keys)
        # The letter keeps a spreadsheet from reading a code as a number.
        return [f"s{each.hexdigest()}" for each in hashes]

    def account_code(self, account: Account) -> str:
        return self.codes(account, [""])[0]

    def saved_for(self, account: Account) -> Mapping[str, int]:
        return self.accounts.get(self.account_code(account), {})

    def of(self, account: Account, keys: Iterable[str]) -> dict[int, int]:
        """The rating of each rated stranger, by position in `keys`."""
        saved = self.saved_for(account)
        codes = enumerate(self.codes(account, keys) if saved else ())
        return {index: saved[code] for index, code in codes if code in saved}


def _identity(account: Account) -> str:
    """An export without a profile is told from others by its oldest contact."""
    contacts = (
        (each.time or 0.0, each.person.id, each.person.handle, each.person.name)
        for each in account.contacts
    )
    return account.key or repr(min(contacts, default=""))


@lru_cache(maxsize=8)
def _secret(salt: str, platform: str, identity: str) -> bytes:
    """The identity may be a handle, so each guess at it is made slow."""
    owner = f"{platform}\x1f{identity}".encode(errors="replace")
    return pbkdf2_hmac("sha256", owner, salt.encode(errors="replace"), 50_000)
