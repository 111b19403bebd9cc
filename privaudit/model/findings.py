"""What analyzers yield, before masking."""

from collections.abc import Mapping
from typing import Any, Self

from msgspec import Struct

from privaudit.model.actions import RecordKind
from privaudit.model.charts import Chart
from privaudit.model.levels import Confidence, Observer, Severity, tier_of
from privaudit.model.records import (
    Box,
    Face,
    Person,
    Photo,
    Post,
    PostKind,
    ProfileField,
    Track,
    Visibility,
)

Measure = float | int | bool | str | None
_POST_KINDS = {kind: RecordKind(kind.value) for kind in PostKind}


class Rule(Struct, frozen=True):
    """What `privaudit explain` prints, and how plans and reports treat the rule's findings."""

    id: str
    title: str
    why: str
    """What someone could do with it, in plain words."""
    method: str
    remedy: str
    itemised: bool = False
    """Each piece of evidence is an exposure of its own, so a baseline accepts only those it saw."""
    threat: str = ""
    """Finishes "A stranger could ...". Without it, reports say "learn" and the title."""
    locates: bool = False
    """It could lead someone to the owner in person, so reports add safety advice."""
    priority: int = 0
    """Among equally serious findings, reports put a higher one first."""
    turn: int = 0
    """The plan deals with a lower one first."""
    part_of: str = ""
    """The rule whose finding on the same accounts sums this one up."""
    heading: str = ""
    """Reports gather the findings of all rules that share one."""
    result: str = "no longer found"
    """What a plan may claim once the finding is gone."""

    def urgency(self, severity: Severity, seen_by: Observer) -> tuple[int, ...]:
        """Sorts the most urgent finding first, in reports and plans alike."""
        return tier_of(severity, seen_by).rank, -severity.rank, seen_by.rank, -self.priority


class Evidence(Struct, frozen=True, gc=False):
    """Points at a record, or at a part of one."""

    account: str
    kind: RecordKind
    record: str
    """A post's, photo's or track's id, or the name of a profile field or setting."""
    assumed: bool = False
    time: float | None = None
    url: str = ""
    member: str = ""
    native_id: str = ""
    span: tuple[int, int] | None = None
    """Where in a post's text or a profile field."""
    box: Box | None = None
    value: str = ""
    """What was found there, if that can change under the same id. See `Finding.identity`."""

    @classmethod
    def of(
        cls,
        account: str,
        record: Post | Photo | Track | ProfileField,
        via: Visibility | None = None,
    ) -> Self:
        """`via` is the visibility of the part that was used, such as the record's place."""
        assumed = record.visibility.assumed or (via is not None and via.assumed)
        if isinstance(record, Post):
            kind = _POST_KINDS[record.kind]
            return cls(
                account, kind, record.id, assumed, record.time, record.url, "", record.native_id
            )
        if isinstance(record, Photo):
            return cls(
                account, RecordKind.PHOTO, record.id, assumed, record.time, member=record.member
            )
        if isinstance(record, Track):
            return cls(account, RecordKind.TRACK, record.id, assumed, float(record.times[0]))
        return cls(account, RecordKind.PROFILE, record.kind.value, assumed)


def box_of(face: Face) -> Box:
    half_width, half_height = face.width / 2, face.height / 2
    return Box(face.x - half_width, face.y - half_height, face.x + half_width, face.y + half_height)


class Secret(Struct, frozen=True):
    """A value in a sentence, and the words that stand for it without `--reveal`."""

    value: str
    stand_in: str


class Finding(Struct, frozen=True, kw_only=True):
    """Values go in `slots`, `revealed` or `identity` only. Every other field is shown as it is."""

    rule: str
    severity: Severity
    confidence: Confidence
    accounts: tuple[str, ...]
    summary: str
    """One or two plain sentences. `{name}` is filled from `slots`, here and in `advice`."""
    advice: tuple[str, ...]
    """Specific steps, the most useful first."""
    evidence: tuple[Evidence, ...] = ()
    """Every record behind the finding, the most telling first."""
    subject: str = ""
    """Tells apart one rule's findings, across exports too. A word, never a value."""
    identity: str = ""
    """The thing found, such as a map square or an address. It is never shown.

    The fingerprint keeps a few bits of it, which would give away a value that has few
    alternatives. So never put an age or a diagnosis here.
    """
    threat: str = ""
    """A more exact `Rule.threat`. It may hold slots."""
    is_near_miss: bool = False
    """Too faint to report, but a stronger attacker may succeed, so a plan tries cheap fixes."""
    measures: Mapping[str, Measure] = {}
    slots: Mapping[str, Person | Secret] = {}
    """A `Person` is shown as "Person 3", under the same number throughout the audit."""
    revealed: Mapping[str, Any] = {}
    """JSON values that only `--reveal` keeps."""
    charts: tuple[Chart, ...] = ()
    seen_by: Observer = Observer.ARCHIVE
    """Set by the engine, like `confirmation`."""
    confirmation: str | None = None

    @property
    def assumed(self) -> bool:
        """It rests on a record whose audience the export does not state."""
        return self.seen_by is not Observer.ARCHIVE and any(item.assumed for item in self.evidence)
