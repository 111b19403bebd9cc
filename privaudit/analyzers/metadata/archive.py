"""What an export holds that was never shown, by count."""

from collections import Counter
from collections.abc import Iterable, Iterator

from privaudit.analyzers.common.sources import is_private
from privaudit.analyzers.contract import Analyzer, Scene
from privaudit.analyzers.metadata.rules import ARCHIVE
from privaudit.model.account import Account
from privaudit.model.actions import RecordKind
from privaudit.model.findings import Evidence, Finding
from privaudit.model.fixes import Fix
from privaudit.model.levels import Audience, Confidence, Severity
from privaudit.model.records import FieldKind, HoldingKind, Photo, PlaceKind, Post, Visibility
from privaudit.model.wording import counted, listed

# By measure, the most serious first: how serious it is, and what one and several are called.
_KINDS: dict[str, tuple[Severity, str, str]] = {
    "labelled_places": (
        Severity.HIGH,
        "place marked as home or work",
        "places marked as home or work",
    ),
    "positions": (Severity.HIGH, "exact position", ""),
    "addresses": (Severity.HIGH, "street address", "street addresses"),
    HoldingKind.MESSAGES: (Severity.HIGH, "private message", ""),
    HoldingKind.IP_ADDRESSES: (Severity.HIGH, "IP address", "IP addresses"),
    HoldingKind.PHONE_NUMBERS: (Severity.HIGH, "phone number", ""),
    HoldingKind.ADDRESS_BOOK: (Severity.HIGH, "address book entry", "address book entries"),
    HoldingKind.PLACE_NAMES: (Severity.MEDIUM, "place name", ""),
    "emails": (Severity.LOW, "e-mail address", "e-mail addresses"),
    "birthdays": (Severity.LOW, "date of birth", "dates of birth"),
}
_FIELD_MEASURES = {
    FieldKind.ADDRESS: "addresses",
    FieldKind.PHONE: HoldingKind.PHONE_NUMBERS,
    FieldKind.EMAIL: "emails",
    FieldKind.BIRTHDAY: "birthdays",
}


class ArchiveContents(Analyzer):
    id = "archive"
    title = "Private records in the export"
    rules = (ARCHIVE,)
    needs = ("posts", "photos", "tracks", "known_places", "holdings", "profile")

    def run(self, scene: Scene) -> Iterator[Finding]:
        for account in scene.accounts:
            counts: Counter[str] = Counter()
            evidence = []
            for measure, count, pointer in _private_records(account):
                if count:
                    counts[measure] += count
                    evidence.append(pointer)
            if counts:
                yield _finding(account, counts, tuple(evidence))

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return ()  # No edit on the platform takes anything out of an export.


def _is_private(visibility: Visibility) -> bool:
    return visibility.audience is Audience.PRIVATE


def _private_records(account: Account) -> Iterator[tuple[str, int, Evidence]]:
    for known in account.known_places:
        if _is_private(known.visibility):
            yield "labelled_places", 1, Evidence(account.id, RecordKind.HOLDING, "labelled_place")
    for holding in account.holdings:
        if _is_private(holding.visibility):
            pointer = Evidence(
                account.id, RecordKind.HOLDING, holding.kind.value, member=holding.member
            )
            yield holding.kind, holding.count, pointer
    shown = {field.value for field in account.profile if not _is_private(field.visibility)}
    # An importer that counts phone numbers has counted the profile's among them.
    counted_already = {holding.kind for holding in account.holdings}
    for field in account.profile:
        measure = _FIELD_MEASURES.get(field.kind)
        if measure and measure not in counted_already and field.value not in shown:
            yield measure, 1, Evidence(account.id, RecordKind.PROFILE, field.kind.value)
    for track in account.tracks:
        if _is_private(track.visibility):
            yield "positions", len(track.times), Evidence.of(account.id, track)
    records: tuple[Post | Photo, ...] = (*account.posts, *account.photos)
    for record in reversed(records):
        place = record.place
        if place and is_private(record):
            is_exact = place.lat is not None and place.kind is not PlaceKind.AREA
            measure = "positions" if is_exact else HoldingKind.PLACE_NAMES
            yield measure, 1, Evidence.of(account.id, record)


def _finding(account: Account, counts: Counter[str], evidence: tuple[Evidence, ...]) -> Finding:
    held = [measure for measure in _KINDS if measure in counts]
    phrases = [counted(counts[measure], *_KINDS[measure][1:]) for measure in held]
    return Finding(
        rule=ARCHIVE.id,
        severity=_KINDS[held[0]][0],
        confidence=Confidence.HIGH,
        accounts=(account.id,),
        summary=f"The {account.label} export holds things that were never on your profile: "
        f"{listed(phrases)}.",
        advice=(
            "Do not hand over this export as it is. If someone needs your posts, "
            "`privaudit scrub EXPORT -o COPY` writes a cleaned copy.",
            "Delete the export when you are done, also from downloads, e-mail and cloud storage, "
            "or keep it on an encrypted drive.",
            f"Turn on two-step sign-in for {account.title}: anyone who can sign in can request "
            "the same export.",
        ),
        evidence=evidence,
        measures={str(measure): counts[measure] for measure in held},
    )
