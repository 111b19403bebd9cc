"""A link between two accounts, in plain words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from privaudit.analyzers.common.evidence import in_turns
from privaudit.analyzers.link.infer import Link, Part
from privaudit.analyzers.link.signal import Signal
from privaudit.model.account import Account
from privaudit.model.charts import Bar, Bars
from privaudit.model.findings import Finding, Measure, Rule, Secret
from privaudit.model.levels import Confidence, Observer, Severity
from privaudit.model.records import Person
from privaudit.model.wording import listed, one_in

COMBINED = Rule(
    "link.combined",
    "That two accounts are one person",
    why="Once a pseudonym is tied to an account under your name, all that it ever posted is tied "
    "to you. Clues that are weak alone can add up to that.",
    method="Adds up what places, posting times, writing, profiles, pictures, contacts and links "
    "say, then works out how many unrelated accounts would score as high. A signal that "
    "disagrees counts for little, since a pseudonym is meant to differ.",
    remedy="Deal with the signal that has the largest share first, then scan fresh exports.",
    threat="tell that two of your accounts are one person",
    priority=30,
    # Late, since other steps weaken a link, and as a whole before its signals.
    turn=1,
)
DISTINCTIVE = Rule(
    "link.distinctive",
    "How much one account stands out",
    why="The more unusual an account's places, name and writing are, the easier it is to pick "
    "out another account of the same person.",
    method="Describes what one account offers for matching. It is no test: that takes two.",
    remedy="If you have an account that should stay apart from this one, scan both together.",
)

HIGH_RATE = 0.001
MEDIUM_RATE = 0.01
NEAR_MISS_RATE = 0.5
"""False-match rates are those among neighbours. Among accounts from everywhere, a link that every
second neighbour would equal is still in the top 1%, so a fix has to go past it."""
_FAINT_RATE = 0.1
_NAMED_SHARE = 0.1
_WHO = {
    Observer.PUBLIC: "a stranger",
    Observer.CONTACTS: "a friend or follower",
    Observer.ARCHIVE: "someone who holds both exports",
}


@dataclass(frozen=True)
class Pair:
    first: Account
    second: Account
    observer: Observer
    link: Link

    @property
    def _has_pseudonym(self) -> bool:
        return not (self.link.is_open or self.first.is_loose_files or self.second.is_loose_files)

    @property
    def severity(self) -> Severity:
        if not self._has_pseudonym:
            return Severity.INFO
        one_stands_out = any(map(_stands_out, self.link.parts))
        return _severity(self.link, otherwise=Severity.LOW if one_stands_out else Severity.INFO)

    @property
    def _named(self) -> list[Part]:
        parts, share = self.link.parts, self.link.share
        return [part for part in parts if share(part) >= _NAMED_SHARE or _stands_out(part)] or [
            *parts[:1]
        ]

    @property
    def is_tied(self) -> bool:
        return self.link.is_open or self.link.chance <= MEDIUM_RATE

    def combined(self, between: Sequence[Account] = ()) -> Finding:
        """`between` are other accounts that both of these are tied to."""
        link = self.link
        detour = (
            ""
            if self.is_tied or not between
            else (f" But each can be matched to {between[0].label}, and so to the other.")
        )
        is_found = link.chance <= MEDIUM_RATE or self.severity is not Severity.INFO
        behind = self._named if is_found else []
        steps, slots = _first_steps(behind) if self._has_pseudonym else ([], {})
        shares = {part.signal: link.share(part) for part in link.parts}
        bars = tuple(Bar(signal.name, round(100 * share)) for signal, share in shares.items())
        return Finding(
            rule=COMBINED.id,
            severity=self.severity,
            confidence=Confidence.HIGH if link.is_open else _confidence(link),
            accounts=(self.first.id, self.second.id),
            summary=self._verdict(is_found) + detour,
            advice=(*steps, self._last_step(is_found)),
            evidence=in_turns(*(part.match.evidence for part in behind)),
            slots=slots,
            is_near_miss=self._has_pseudonym and link.false_match_rate <= NEAR_MISS_RATE,
            measures={
                "score": round(link.score, 6),
                **_rate_measures(link),
                "openly_same": link.is_open,
                "signals_compared": len(link.parts),
                **{f"share_{_key(signal)}": round(share, 3) for signal, share in shares.items()},
                **{f"not_compared_{_key(signal)}": reason for signal, reason in link.uncompared},
            },
            charts=(Bars("Each signal's share of the match", bars, "%"),) if bars else (),
        )

    def _verdict(self, is_found: bool) -> str:
        link, who = self.link, _WHO[self.observer]
        both = f"{self.first.label} and {self.second.label}"
        if link.is_open:
            return f"{both} openly carry the same name, so {who} can see that they belong together."
        if is_found:
            verb = "could" if link.chance <= MEDIUM_RATE else "might"
            names = listed([part.signal.name for part in self._named])
            return (
                f"{who.capitalize()} {verb} match {self.first.label} to {self.second.label} by "
                f"their {names}, and {_as_well(link)}."
            )
        if not link.parts:
            return (
                f"{both} could not be compared: what {who} sees of them has nothing of the same "
                "kind to line up. That does not show that they are safely apart."
            )
        compared = listed([part.signal.name for part in link.parts])
        verdict = f"To {who}, {both} show no clear match in their {compared}"
        verdict += f": {_as_well(link)}." if link.chance <= _FAINT_RATE else "."
        if missing := [signal.name for signal, _ in link.uncompared]:
            verdict += f" Their {listed(missing)} could not be compared."
        return verdict

    def _last_step(self, is_found: bool) -> str:
        if self.link.is_open:
            return (
                "If one of them is meant to be a pseudonym, change its name now. Otherwise treat "
                "what you post on either as posted on both."
            )
        if self.first.is_loose_files or self.second.is_loose_files:
            return "If you share these files under another name, scan that account's export too."
        if is_found:
            return "Scan fresh exports afterwards. Copies that others have saved will not change."
        if not self.link.parts:
            return "Request complete exports of both accounts, in JSON where there is a choice."
        return "Scan again from time to time: clues add up as both accounts grow."

    def singles(self, signals: Sequence[Signal]) -> Iterator[Finding]:
        """A finding for each of `signals` that would tie the accounts by itself."""
        for part in self.link.parts:
            alone, match = Link((part,)), part.match
            if part.signal in signals and _stands_out(part):
                rate = _as_well(alone)
                yield Finding(
                    rule=part.signal.rule.id,
                    severity=min(_severity(alone), self.severity, key=lambda each: each.rank),
                    confidence=_confidence(alone),
                    accounts=(self.first.id, self.second.id),
                    summary=f"{match.summary} {rate[0].upper()}{rate[1:]}.",
                    advice=match.advice if self._has_pseudonym else (self._last_step(True),),
                    evidence=match.evidence,
                    slots=match.slots,
                    measures={**match.measures, "score": match.log_ratio, **_rate_measures(alone)},
                    charts=match.charts,
                )


def _stands_out(part: Part) -> bool:
    return Link((part,)).chance <= MEDIUM_RATE


def _severity(link: Link, otherwise: Severity = Severity.INFO) -> Severity:
    if link.chance <= HIGH_RATE:
        return Severity.HIGH
    return Severity.MEDIUM if link.chance <= MEDIUM_RATE else otherwise


def _confidence(link: Link) -> Confidence:
    steps = (link.chance <= MEDIUM_RATE) + (link.chance <= HIGH_RATE and not link.is_estimate)
    return list(Confidence)[steps]


def _key(signal: Signal) -> str:
    return signal.rule.id.removeprefix("link.")


def _as_well(link: Link) -> str:
    about = "at most" if link.chance < link.false_match_rate else "about"
    words = f"{about} 1 unrelated account in {one_in(link.false_match_rate):,} would match as well"
    return f"by estimate {words}" if link.is_estimate else words


def _rate_measures(link: Link) -> dict[str, Measure]:
    return {
        "false_match_rate": float(f"{link.false_match_rate:.3g}"),
        "rate_is_estimate": link.is_estimate,
    }


def _first_steps(parts: Sequence[Part]) -> tuple[list[str], dict[str, Person | Secret]]:
    """Each signal's first advice. Slots are renamed, since two signals may use one name."""
    steps, slots = [], {}
    for part in parts:
        for step in part.match.advice[:1]:
            for name, value in part.match.slots.items():
                if f"{{{name}}}" in step:
                    slots[f"{_key(part.signal)}_{name}"] = value
                    step = step.replace(f"{{{name}}}", f"{{{_key(part.signal)}_{name}}}")
            steps.append(step)
    return steps, slots


def distinctive(account: Account, signals: Sequence[Signal]) -> Finding | None:
    said = [signal.distinctive(account) for signal in signals if signal.distinctive]
    if not any(said):
        return None
    return Finding(
        rule=DISTINCTIVE.id,
        severity=Severity.INFO,
        confidence=Confidence.LOW,
        accounts=(account.id,),
        summary=f"{account.label} was not tested against another account; a second export would "
        f"allow that. {' '.join(filter(None, said))}",
        advice=(DISTINCTIVE.remedy,),
    )
