"""Puts what files and exports hold into words."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from privaudit.analyzers.metadata import rules
from privaudit.analyzers.metadata.infer import ValueGroup, private_records
from privaudit.model.account import Account
from privaudit.model.findings import Evidence, Finding, Rule, Secret
from privaudit.model.levels import Audience, Confidence, Severity
from privaudit.model.records import HoldingKind, Person
from privaudit.model.wording import counted, listed

_NAMES_SHOWN = 3
_CLEAN_COPIES = (
    "Share copies of these photos without their metadata, not the originals: "
    "`privaudit scrub FILES -o FOLDER` writes them."
)
_KEEP_EXPORT = "Do not pass on the export as it is: this information goes with it."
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


def gps_finding(found: ValueGroup) -> Finding:
    points = [
        {"member": item.evidence.member, "lat": item.value[0], "lon": item.value[1]}
        for item in found.items
    ]
    lat, lon = found.values[0]
    return _finding(
        found,
        rules.GPS,
        Severity.HIGH,
        f"{_opening(found)} the exact position where the picture was taken. "
        f"{_who(found)} can put it on a map.",
        "Turn off location for your camera app, so that later photos carry no position.",
        revealed={"positions": points}
        | ({"lat": lat, "lon": lon} if len(found.values) == 1 else {}),
    )


def serial_finding(found: ValueGroup) -> Finding:
    cameras = found.values
    return _finding(
        found,
        rules.SERIAL,
        Severity.MEDIUM,
        f"{_opening(found)} a camera's serial number ({counted(len(cameras), 'camera')}). "
        f"{_who(found)} can match it to other photos from the same camera.",
        "If you use a pseudonym, do not share original files from one camera under both names.",
        revealed={"cameras": [{"model": model, "serial": serial} for model, serial in cameras]},
    )


def owner_finding(found: ValueGroup) -> Finding:
    names = found.values
    shown = Secret(listed(names[:_NAMES_SHOWN]), counted(len(names), "name"))
    return _finding(
        found,
        rules.OWNER,
        Severity.MEDIUM,
        f"{_opening(found)} the name of the photographer or the camera's owner ({{names}}). "
        f"{_who(found)} can read it.",
        "Clear the owner, author and copyright fields in your camera and your photo editor.",
        slots={"names": shown},
        revealed={"owners": names},
    )


def people_finding(found: ValueGroup) -> Finding:
    names = found.values
    slots = {f"person{at}": Person(name) for at, name in enumerate(names[:_NAMES_SHOWN])}
    shown = [f"{{{slot}}}" for slot in slots]
    if others := len(names) - len(slots):
        shown.append(counted(others, "other"))
    return _finding(
        found,
        rules.PEOPLE,
        Severity.MEDIUM,
        f"{_opening(found)} the names of people in the picture ({listed(shown)}). "
        f"{_who(found)} can read them.",
        "Stop your photo organiser from saving face names into files, and leave out any .xmp "
        "files when you share a folder.",
        slots=slots,
        revealed={"people": names},
    )


def _opening(found: ValueGroup) -> str:
    """Such as "3 files carry"."""
    count = len(found.evidence)
    verb = "carries" if count == 1 else "carry"
    if found.account.is_loose_files:
        return f"{counted(count, 'file')} {verb}"
    return f"{counted(count, 'photo or video', 'photos or videos')} in {found.account.label} {verb}"


def _who(found: ValueGroup) -> str:
    if found.account.is_loose_files:
        return "Anyone who gets such a file"
    return {
        Audience.PUBLIC: "Anyone",
        Audience.CONTACTS: "Any of your contacts",
        Audience.PRIVATE: "This was not shown to others, but whoever holds the export",
    }[found.audience]


def _finding(
    found: ValueGroup, rule: Rule, severity: Severity, summary: str, prevention: str, **rest: Any
) -> Finding:
    """`severity` is that of something shown. It is a step lower if only the export has it."""
    first_step = _CLEAN_COPIES
    if found.audience is Audience.PRIVATE:
        severity, first_step = list(Severity)[severity.rank - 1], _KEEP_EXPORT
    elif not found.account.is_loose_files:
        first_step = (
            f"On {found.account.title}, delete the photos listed here or make them private, "
            "then upload copies without this information."
        )
    return Finding(
        rule=rule.id,
        severity=severity,
        confidence=Confidence.HIGH,
        accounts=(found.account.id,),
        subject=found.audience.value,
        summary=summary,
        advice=(first_step, prevention),
        evidence=found.evidence,
        measures={"files": len(found.evidence), "distinct": len(found.values)},
        **rest,
    )


def route_finding(account: Account) -> Finding | None:
    """One route is enough: it need not repeat."""
    if account.platform != "tracks":
        return None
    pointers = [
        *(Evidence.of(account.id, track) for track in account.tracks),
        *(Evidence.of(account.id, post) for post in account.posts if post.place),
    ]
    starts = [(float(track.lats[0]), float(track.lons[0])) for track in account.tracks]
    starts += [(post.place.lat or 0, post.place.lon or 0) for post in account.posts if post.place]
    # Another route can have the same times, or none, and so the same id.
    evidence = tuple(replace(p, value=str(s)) for p, s in zip(pointers, starts, strict=True))
    if not evidence:
        return None
    held = counted(len(evidence), "route or waypoint", "routes or waypoints")
    return Finding(
        rule=rules.ROUTE.id,
        severity=Severity.HIGH,
        confidence=Confidence.HIGH,
        accounts=(account.id,),
        summary=f"These files hold {held}. Anyone who gets one can see exactly where you were, "
        "and where you started and stopped.",
        advice=(rules.ROUTE.remedy,),
        evidence=evidence,
        measures={"routes": len(account.tracks), "points": len(starts) - len(account.tracks)},
        revealed={"starts": starts},
    )


def archive_finding(account: Account) -> Finding | None:
    counts: Counter[str] = Counter()
    evidence = []
    for measure, count, pointer in private_records(account):
        if count:
            counts[measure] += count
            evidence.append(pointer)
    if not counts:
        return None
    held = [measure for measure in _KINDS if measure in counts]
    phrases = [counted(counts[measure], *_KINDS[measure][1:]) for measure in held]
    return Finding(
        rule=rules.ARCHIVE.id,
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
        evidence=tuple(evidence),
        measures={str(measure): counts[measure] for measure in held},
    )
