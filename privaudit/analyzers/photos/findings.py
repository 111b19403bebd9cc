"""Puts what an account's photos show into words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from privaudit.analyzers.common.faces import people_in
from privaudit.analyzers.photos.infer import FEWEST_PHOTOS, Stint, reported
from privaudit.analyzers.photos.owner import OwnerClue, OwnerFace, companions
from privaudit.analyzers.photos.rules import CIRCLE, FACES, PARTNER
from privaudit.model.account import Account
from privaudit.model.charts import Bar, Bars, Span, Timeline
from privaudit.model.findings import Evidence, Finding
from privaudit.model.levels import Confidence, Severity
from privaudit.model.records import Person
from privaudit.model.wording import counted, folded, iso_date, listed, month_and_year

_MOST_BARS = 8
_CLEAR = "a partner, or perhaps family or a best friend"
_FAINT = "perhaps a partner, though a sign this faint more often means family or a friend"
_HOW = {
    OwnerClue.GIVEN: "You were recognised from --me.",
    OwnerClue.NAME: "You were recognised by your name on the photos.",
    OwnerClue.PROFILE_PHOTO: "You were recognised from your profile photo.",
    OwnerClue.MOST_FREQUENT: "The most frequent face was taken for yours; if it is not, use --me.",
}


@dataclass(frozen=True)
class Album:
    """An account's photos, once it is known who is who."""

    account: Account
    owner: OwnerFace
    cast: Mapping[int, Person]
    stints: Sequence[Stint]

    def findings(self) -> Iterator[Finding]:
        shown = reported(self.stints)
        people = list(dict.fromkeys(stint.person for stint in shown))
        # A face without a name is told from the others by when it first appears.
        unnamed = [person for person in people if not self._name(person)]
        unnamed.sort(key=lambda person: people_in(self.account).appearances[person][0])
        subjects = {person: f"face{number}" for number, person in enumerate(unnamed, 1)}
        yield from (self._partner(each, subjects.get(each, "named"), shown) for each in people)
        if circle := self._circle():
            yield circle

    def _name(self, person: int) -> str:
        return folded(self.cast[person].name or self.cast[person].handle)

    def _partner(self, person: int, subject: str, shown: list[Stint]) -> Finding:
        own = [stint for stint in shown if stint.person == person]
        best = max(own, key=lambda stint: stint.probability)
        telling = dict.fromkeys(at for stint in own for at in stint.photos[: stint.telling])
        photos = telling | dict.fromkeys(at for stint in own for at in stint.photos)
        periods = sorted(stint.dates for stint in own if stint.dates)
        faint = best.confidence is Confidence.LOW
        who = _FAINT if faint else _CLEAR
        share = "all" if len(telling) == len(photos) else f"{len(telling):,} of the"
        slots = {f"person{stint.person}": self.cast[stint.person] for stint in shown}
        spans = tuple(
            Span(
                f"{{person{s.person}}}",
                iso_date(s.dates[0]),
                iso_date(s.dates[1]),
                round(s.probability, 2),
            )
            for s in reversed(shown)
            if s.dates
        )
        return Finding(
            rule=PARTNER.id,
            severity=Severity.LOW if faint else Severity.MEDIUM,
            confidence=best.confidence,
            accounts=(self.account.id,),
            summary=(
                f"In {self.account.label}, {{person}} {'may be' if faint else 'is visibly'} your "
                f"closest person{_during(periods)}: {who}. "
                f"It shows in {share} {counted(len(photos), 'photo')} of you together. "
                + _HOW[self.owner.clue]
            ),
            advice=(
                f"To keep {{person}} from standing out as your partner, hide or delete the "
                f"{counted(len(telling), 'closest photo')} of you two in {self.account.label}, "
                "or crop one of you out.",
                "Removing tags is not enough: faces can be matched without them.",
            ),
            evidence=_evidence(self.account, photos),
            subject=subject,
            identity=self._name(person) or subject,
            measures={
                "probability": round(best.probability, 2),
                "since": iso_date(periods[0][0]) if periods else None,
                "until": iso_date(max(end for _, end in periods)) if periods else None,
                "photos": len(photos),
                "telling_photos": len(telling),
                "owner_from": self.owner.clue.value,
            },
            slots={"person": self.cast[person], **slots},
            charts=(Timeline("Who stands closest to you", spans),) if spans else (),
        )

    def _circle(self) -> Finding | None:
        people = people_in(self.account)
        own_photos = [at for at, _ in people.appearances[self.owner.person]]
        together = companions(self.account, self.owner.person)
        circle = {p: count for p, count in together.most_common() if count >= FEWEST_PHOTOS}
        if not circle:
            return None
        first, most = next(iter(circle.items()))
        charted = list(circle)[:_MOST_BARS]
        bars = tuple(Bar(f"{{person{person}}}", circle[person]) for person in charted)
        members_in = {at: len(circle.keys() & people.in_photo[at]) for at in own_photos}
        photos = sorted(filter(members_in.get, own_photos), key=lambda at: -members_in[at])
        return Finding(
            rule=CIRCLE.id,
            severity=Severity.LOW,
            confidence=Confidence.MEDIUM,
            accounts=(self.account.id,),
            summary=(
                f"The photos in {self.account.label} show "
                f"{counted(len(circle), 'person', 'people')} with you again and again, above all "
                f"{{person{first}}} ({most} photos). {_HOW[self.owner.clue]}"
            ),
            advice=(
                f"Show the photos of friends and family in {self.account.label} to fewer people, "
                "so that nobody can find you through them.",
            ),
            evidence=_evidence(self.account, photos),
            measures={
                "people": len(circle),
                "named": sum(bool(self._name(person)) for person in circle),
                "photos": len(photos),
                "owner_from": self.owner.clue.value,
            },
            slots={f"person{person}": self.cast[person] for person in charted},
            charts=(Bars("Photos with you", bars, "photos"),),
        )


def faces_finding(
    account: Account, owner: OwnerFace | None, detector: str, gap: str
) -> Finding | None:
    """Counts other people's faces. `gap` is why no closest person could be sought, or empty."""
    people = people_in(account)
    own = owner.person if owner else None
    others = {at: len(set(present) - {own}) for at, present in enumerate(people.in_photo)}
    photos = sorted(filter(others.get, others), key=lambda at: -others[at])
    if not photos:
        return None
    count = len(people.appearances) - (owner is not None)
    other = "other " if owner else ""
    return Finding(
        rule=FACES.id,
        severity=Severity.INFO,
        confidence=Confidence.MEDIUM,
        accounts=(account.id,),
        summary=(
            f"{account.label} shows the faces of about "
            f"{counted(count, f'{other}person', f'{other}people')}, "
            f"in {counted(len(photos), 'photo')}."
            + (f" {_HOW[owner.clue]}" if owner and owner.clue is OwnerClue.MOST_FREQUENT else "")
            + (f" Who is closest to you could not be checked: {gap}." if gap else "")
        ),
        advice=(
            f"In {account.label}, crop out or cover the faces of children, and of anyone who has "
            "not agreed to be shown.",
        ),
        evidence=_evidence(account, photos),
        measures={
            "people": count,
            "faces": sum(others.values()),
            "photos": len(photos),
            "detector": detector,
        },
    )


def _evidence(account: Account, photos: Iterable[int]) -> tuple[Evidence, ...]:
    return tuple(Evidence.of(account.id, account.photos[at]) for at in photos)


def _during(periods: list[tuple[float, float]]) -> str:
    if len(periods) > 2:
        first, last = periods[0][0], max(end for _, end in periods)
        return f" at times from {month_and_year(first)} to {month_and_year(last)}"
    months = dict.fromkeys((month_and_year(start), month_and_year(end)) for start, end in periods)
    phrases = [f"in {start}" if start == end else f"from {start} to {end}" for start, end in months]
    return f" {listed(phrases)}".rstrip()
