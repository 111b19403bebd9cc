"""Names accounts, findings and their evidence across exports, without giving away a value."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from privaudit.importers.contract import KEY_SEPARATOR
from privaudit.model.account import Account
from privaudit.model.findings import Evidence, Finding

FINGERPRINT_VERSION = 2
# So few bits of a value are kept that a great many other values share them.
_IDENTITY_BITS = 8
_ITEM_BITS = 12


@dataclass(frozen=True)
class Fingerprinter:
    accounts: tuple[Account, ...]
    version: int = FINGERPRINT_VERSION

    @cached_property
    def _secrets(self) -> dict[str, str]:
        return {each.id: _secret(each.platform, self._key(each)) for each in self.accounts}

    @cached_property
    def version_1(self) -> "Fingerprinter":
        return replace(self, version=1)

    def _key(self, account: Account) -> str:
        """Its lasting part, unless that is another account's too."""
        lasting, separator, _ = account.key.partition(KEY_SEPARATOR)
        alike = sum(each.key.startswith(lasting + separator) for each in self.accounts)
        if self.version > 1 and alike == 1:
            return lasting
        return account.key.rpartition(KEY_SEPARATOR)[2]

    def of_account(self, id: str) -> str:
        (account,) = (each for each in self.accounts if each.id == id)
        is_lasting = KEY_SEPARATOR not in account.key
        # All of the key, so that one file does not pass for another of the same name.
        secret = self._secrets[id] if is_lasting else _secret(account.platform, account.key)
        return _digest("account", secret)

    def of_finding(self, finding: Finding) -> str:
        secrets = self._sorted(finding.accounts)
        check = _check(finding.identity, secrets, _IDENTITY_BITS)
        return _digest(finding.rule, finding.subject, check, *secrets)

    def of_record(self, item: Evidence) -> str:
        return _digest(self._secrets[item.account], item.record)

    def of_item(self, item: Evidence) -> str:
        """The record, and what was found in it."""
        check = _check(item.value, [self._secrets[item.account]], _ITEM_BITS)
        return _digest(self.of_record(item), check)

    def of_version_1(self, finding: Finding, seen_by: str, subject: str) -> str:
        """The fingerprint that version 1 gave the finding, if it had this observer and subject."""
        return _digest(finding.rule, seen_by, subject, *self._sorted(finding.accounts))

    def _sorted(self, ids: Iterable[str]) -> list[str]:
        return sorted(self._secrets[id] for id in ids)


def _secret(platform: str, key: str) -> str:
    """An account's key may be its handle, so each guess at it is made slow."""
    secret = key.encode(errors="replace")
    return hashlib.pbkdf2_hmac("sha256", secret, platform.encode(), 50_000).hex()


def _check(value: str, secrets: list[str], bits: int) -> str:
    return value and str(int(_digest(value, *secrets), 16) % 2**bits)


def _digest(*parts: str) -> str:
    return hashlib.blake2b("\x1f".join(parts).encode(errors="replace"), digest_size=8).hexdigest()
