"""Positions, serial numbers and names stored with photos and videos."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.metadata import rules
from privaudit.analyzers.metadata.routes import route_finding
from privaudit.model.account import Account
from privaudit.model.actions import Action
from privaudit.model.embedded import EmbeddedPlace
from privaudit.model.findings import Evidence, Finding, Rule, Secret
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.levels import Audience, Confidence, Severity
from privaudit.model.records import Person, Photo, PlaceKind, Visibility
from privaudit.model.wording import counted, listed

_LOOSE_PLATFORM = "photos"
_NAMES_SHOWN = 3
_CLEAN_COPIES = (
    "Share copies of these photos without their metadata, not the originals: "
    "`privaudit scrub FILES -o FOLDER` writes them."
)
_KEEP_EXPORT = "Do not pass on the export as it is: this information goes with it."


@dataclass(frozen=True)
class _Item:
    """One value in one file."""

    visibility: Visibility
    value: Any
    evidence: Evidence


@dataclass(frozen=True)
class _Exposure:
    """The items under one rule that one audience of one account can read."""

    account: Account
    audience: Audience
    items: list[_Item]

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return tuple(dict.fromkeys(item.evidence for item in self.items))

    @property
    def values(self) -> list[Any]:
        return list(dict.fromkeys(item.value for item in self.items))

    def opening(self) -> str:
        """Such as "3 files carry"."""
        count = len(self.evidence)
        verb = "carries" if count == 1 else "carry"
        if self.account.platform == _LOOSE_PLATFORM:
            return f"{counted(count, 'file')} {verb}"
        return (
            f"{counted(count, 'photo or video', 'photos or videos')} in {self.account.label} {verb}"
        )

    def who(self) -> str:
        if self.account.platform == _LOOSE_PLATFORM:
            return "Anyone who gets such a file"
        return {
            Audience.PUBLIC: "Anyone",
            Audience.CONTACTS: "Any of your contacts",
            Audience.PRIVATE: "This was not shown to others, but whoever holds the export",
        }[self.audience]

    def finding(
        self, rule: Rule, severity: Severity, summary: str, prevention: str, **rest: Any
    ) -> Finding:
        """`severity` is that of something shown. It is a step lower if only the export has it."""
        first_step = _CLEAN_COPIES
        if self.audience is Audience.PRIVATE:
            severity, first_step = list(Severity)[severity.rank - 1], _KEEP_EXPORT
        elif self.account.platform != _LOOSE_PLATFORM:
            first_step = (
                f"On {self.account.title}, delete the photos listed here or make them private, "
                "then upload copies without this information."
            )
        return Finding(
            rule=rule.id,
            severity=severity,
            confidence=Confidence.HIGH,
            accounts=(self.account.id,),
            subject=self.audience.value,
            summary=summary,
            advice=(first_step, prevention),
            evidence=self.evidence,
            measures={"files": len(self.evidence), "distinct": len(self.values)},
            **rest,
        )


def _positions(account: Account, photo: Photo) -> Iterator[_Item]:
    place = photo.place
    if place is None or place.lat is None or place.kind in (PlaceKind.VENUE, PlaceKind.AREA):
        return
    evidence = Evidence.of(account.id, photo, place.visibility)
    files = [(photo.member, (place.lat, place.lon))]
    if isinstance(place, EmbeddedPlace):
        files = list(zip(place.members, place.positions, strict=True))
    for number, (member, position) in enumerate(files, 1):
        record = photo.id if number == 1 else f"{photo.id}-{number}"
        pointer = replace(evidence, record=record, member=member, value=str(position))
        yield _Item(place.visibility, position, pointer)


def _serials(account: Account, photo: Photo) -> Iterator[_Item]:
    if (camera := photo.camera) and camera.serial:
        evidence = Evidence.of(account.id, photo, camera.visibility)
        yield _Item(camera.visibility, (camera.model, camera.serial), evidence)


def _owners(account: Account, photo: Photo) -> Iterator[_Item]:
    if (camera := photo.camera) and camera.owner:
        evidence = Evidence.of(account.id, photo, camera.visibility)
        yield _Item(camera.visibility, camera.owner, evidence)


def _names(account: Account, photo: Photo) -> Iterator[_Item]:
    names = [face.name for face in photo.faces]
    # Elsewhere the tags were made on the platform, and are not in the file.
    if account.platform == _LOOSE_PLATFORM:
        names += [person.name for person in photo.tagged]
    for name in filter(None, names):
        yield _Item(photo.visibility, name, Evidence.of(account.id, photo))


def _gps_finding(found: _Exposure) -> Finding:
    points = [
        {"member": item.evidence.member, "lat": item.value[0], "lon": item.value[1]}
        for item in found.items
    ]
    lat, lon = found.values[0]
    return found.finding(
        rules.GPS,
        Severity.HIGH,
        f"{found.opening()} the exact position where the picture was taken. "
        f"{found.who()} can put it on a map.",
        "Turn off location for your camera app, so that later photos carry no position.",
        revealed={"positions": points}
        | ({"lat": lat, "lon": lon} if len(found.values) == 1 else {}),
    )


def _serial_finding(found: _Exposure) -> Finding:
    cameras = found.values
    return found.finding(
        rules.SERIAL,
        Severity.MEDIUM,
        f"{found.opening()} a camera's serial number ({counted(len(cameras), 'camera')}). "
        f"{found.who()} can match it to other photos from the same camera.",
        "If you use a pseudonym, do not share original files from one camera under both names.",
        revealed={"cameras": [{"model": model, "serial": serial} for model, serial in cameras]},
    )


def _owner_finding(found: _Exposure) -> Finding:
    names = found.values
    shown = Secret(listed(names[:_NAMES_SHOWN]), counted(len(names), "name"))
    return found.finding(
        rules.OWNER,
        Severity.MEDIUM,
        f"{found.opening()} the name of the photographer or the camera's owner ({{names}}). "
        f"{found.who()} can read it.",
        "Clear the owner, author and copyright fields in your camera and your photo editor.",
        slots={"names": shown},
        revealed={"owners": names},
    )


def _people_finding(found: _Exposure) -> Finding:
    names = found.values
    slots = {f"person{at}": Person(name) for at, name in enumerate(names[:_NAMES_SHOWN])}
    shown = [f"{{{slot}}}" for slot in slots]
    if others := len(names) - len(slots):
        shown.append(counted(others, "other"))
    return found.finding(
        rules.PEOPLE,
        Severity.MEDIUM,
        f"{found.opening()} the names of people in the picture ({listed(shown)}). "
        f"{found.who()} can read them.",
        "Stop your photo organiser from saving face names into files, and leave out any .xmp "
        "files when you share a folder.",
        slots=slots,
        revealed={"people": names},
    )


def _exposures(
    account: Account, items_of: Callable[[Account, Photo], Iterable[_Item]]
) -> Iterator[_Exposure]:
    """Apart for each audience, so that a public file never hides those that only contacts see."""
    by_audience = defaultdict(list)
    for photo in reversed(account.photos):
        for item in items_of(account, photo):
            audiences = photo.visibility.audience, item.visibility.audience
            by_audience[max(audiences, key=lambda audience: audience.rank)].append(item)
    return (_Exposure(account, audience, items) for audience, items in by_audience.items())


class FileMetadata(Analyzer):
    id = "metadata"
    title = "Details stored in files"
    rules = (rules.GPS, rules.ROUTE, rules.SERIAL, rules.OWNER, rules.PEOPLE)
    needs = ("photos", "tracks", "posts")

    def run(self, scene: Scene) -> Iterator[Finding]:
        routes = [*filter(None, map(route_finding, scene.accounts))]
        if not routes and not any(account.photos for account in scene.accounts):
            raise Skip("There are no photos, videos or track files.")
        yield from routes
        for items_of, describe in (
            (_positions, _gps_finding),
            (_serials, _serial_finding),
            (_owners, _owner_finding),
            (_names, _people_finding),
        ):
            for account in scene.accounts:
                yield from map(describe, _exposures(account, items_of))

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        action = Action.DELETE if finding.rule == rules.ROUTE.id else Action.STRIP
        return fixes_for(action, finding.evidence)
