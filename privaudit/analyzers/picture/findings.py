"""One finding for each kind of code, and one for each number plate."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from privaudit.analyzers.common.passages import enclosing
from privaudit.analyzers.common.spelling import squeezed
from privaudit.analyzers.picture import rules
from privaudit.analyzers.picture.codes import Code, CodeKind
from privaudit.analyzers.picture.infer import Car
from privaudit.model.account import Account
from privaudit.model.findings import Evidence, Finding
from privaudit.model.levels import Confidence, Severity
from privaudit.model.records import Box, Photo
from privaudit.model.wording import counted, listed


class _Wording(NamedTuple):
    severity: Severity
    what: str
    also: str = ""
    """What to do that taking the photo down does not."""


_CHECK_BOOKING = "If the trip is still to come, ask the airline for a new booking reference."
_WORDINGS = {
    CodeKind.AUTHENTICATOR: _Wording(
        Severity.CRITICAL,
        "the secret of a two-step login",
        "Set up two-step login again on that account, so that the old secret stops working.",
    ),
    CodeKind.BOOKING: _Wording(
        Severity.HIGH, "a boarding pass, with what it takes to open the booking", _CHECK_BOOKING
    ),
    CodeKind.PASS: _Wording(
        Severity.MEDIUM, "a boarding pass, whose barcode a better reader may decode", _CHECK_BOOKING
    ),
    CodeKind.WIFI: _Wording(Severity.HIGH, "a Wi-Fi password", "Change the Wi-Fi password."),
    CodeKind.LICENCE: _Wording(
        Severity.HIGH, "a driving licence's barcode, which holds the name and address"
    ),
    CodeKind.OWN_CARD: _Wording(Severity.HIGH, "a code with what reads as your contact details"),
    CodeKind.CARD: _Wording(Severity.MEDIUM, "a code with somebody's contact details"),
    CodeKind.POSITION: _Wording(Severity.HIGH, "a code that holds an exact position"),
    CodeKind.ADDRESS: _Wording(Severity.HIGH, "a label's code, which repeats your address"),
}
_PASSWORDS = (CodeKind.AUTHENTICATOR, CodeKind.WIFI)


def code_finding(account: Account, kind: CodeKind, shown: list[tuple[Photo, Code]]) -> Finding:
    severity, what, also = _WORDINGS[kind]
    values = list(dict.fromkeys(code.value for _, code in shown))
    # A few bits of a password would speed up guessing it.
    evidence = tuple(
        _evidence(account, photo, part.boxes, "" if kind in _PASSWORDS else squeezed(code.value))
        for photo, code in shown
        for part in code.parts
    )
    photos = _photos(evidence)
    return Finding(
        rule=rules.CODE.id,
        severity=severity,
        confidence=Confidence.MEDIUM if kind is CodeKind.PASS else Confidence.HIGH,
        accounts=(account.id,),
        subject=kind,
        identity=" ".join(sorted({item.value for item in evidence})),
        summary=f"{_shows(account, photos)} {what}.",
        advice=tuple(filter(None, [also, _cover("it", photos)])),
        evidence=evidence,
        measures={"kind": kind.value, "photos": photos},
        revealed={"value": values[0], "values": values},
    )


def plate_finding(account: Account, car: Car) -> Finding:
    key = car.sightings[0][1].key
    evidence = tuple(_evidence(account, photo, [plate.box], key) for photo, plate in car.sightings)
    photos = _photos(evidence)
    signs = {
        f"on {car.days} different days": car.days > 1,
        "at what seems to be your home": car.is_at_home,
        "in a post about your car": car.is_called_own,
    }
    reasons = [words for words, holds in signs.items() if holds]
    severity = (Severity.LOW, Severity.MEDIUM, Severity.HIGH)[min(len(reasons), 2)]
    whose = f", {listed(reasons)}, so it may be yours" if reasons else ", perhaps of a passing car"
    readings = Counter(plate.characters for _, plate in car.sightings)
    return Finding(
        rule=rules.PLATE.id,
        severity=severity,
        confidence=Confidence.MEDIUM if reasons else Confidence.LOW,
        accounts=(account.id,),
        subject="plate",
        identity=key,
        summary=f"{_shows(account, photos)} what reads as a number plate{whose}.",
        advice=(_cover("the plate", photos),),
        evidence=evidence,
        measures={"photos": photos, "days": car.days, "at_home": car.is_at_home},
        revealed={"value": readings.most_common(1)[0][0]},
    )


def _evidence(account: Account, photo: Photo, boxes: Sequence[Box], value: str) -> Evidence:
    return replace(Evidence.of(account.id, photo), box=enclosing(boxes), value=value)


def _photos(evidence: Iterable[Evidence]) -> int:
    return len({item.record for item in evidence})


def _shows(account: Account, photos: int) -> str:
    where = "" if account.is_loose_files else f" on {account.label}"
    return f"{counted(photos, 'photo')}{where} {'shows' if photos == 1 else 'show'}"


def _cover(what: str, photos: int) -> str:
    return f"Paint over {what} in {counted(photos, 'photo')}; `privaudit scrub` writes such copies."
