"""A link between two accounts, in plain words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from privaudit.analyzers.common.evidence import in_turns
from privaudit.analyzers.link.infer import HIGH_RATE, MEDIUM_RATE, NEAR_MISS_RATE, Link, Part
from privaudit.analyzers.link.pseudonym import Roles, Secrecy
from privaudit.analyzers.link.rules import COMBINED, DISTINCTIVE
from privaudit.analyzers.link.signal import Signal
from privaudit.model.account import Account
from privaudit.model.charts import Bar, Bars
from privaudit.model.findings import Finding, Measure, Secret
from privaudit.model.levels import Confidence, Observer, Severity
from privaudit.model.records import Person
from privaudit.model.wording import listed, one_in

_NAMED_SHARE = 0.1
_NO_NARROWING = 0.5
_WHO = {
    Observer.PUBLIC: "a stranger",
    Observer.CONTACTS: "a friend or follower",
    Observer.ARCHIVE: "someone who holds both exports",
}


@dataclass(frozen=True)
class Pair:
    accounts: tuple[str, str]
    """Their ids, in the order of the scan."""
    roles: Roles
    observer: Observer
    link: Link

    @property
    def is_tied(self) -> bool:
        return self.link.is_open or self.link.chance <= MEDIUM_RATE

    @property
    def _matters(self) -> bool:
        return self.roles.must_stay_apart(self.link.is_open)

    @cached_property
    def severity(self) -> Severity:
        if not self._matters:
            return Severity.INFO
        if self.link.is_open:
            return Severity.HIGH
        one_stands_out = any(part.stands_out for part in self.link.parts)
        return _severity(self.link, otherwise=Severity.LOW if one_stands_out else Severity.INFO)

    @cached_property
    def _behind(self) -> list[Part]:
        """The signals that a match rests on. Empty without a match."""
        parts, share = self.link.parts, self.link.share
        if self.link.chance > MEDIUM_RATE:
            return [part for part in parts if part.stands_out]
        return [p for p in parts if share(p) >= _NAMED_SHARE or p.stands_out] or [*parts[:1]]

    def combined(self, to_name: Sequence[Account], between: Sequence[Account]) -> Finding:
        """`to_name` leads from the known account to a real name. Both are tied to `between`."""
        link, known, secret = self.link, self.roles.known.label, self.roles.secret.label
        steps, slots = _first_steps(self._behind) if self._matters else ("", {})
        shares = {part.signal: link.share(part) for part in link.parts}
        bars = tuple(Bar(signal.name, round(100 * s)) for signal, s in shares.items() if s > 0)
        has_chart = self.is_tied and len(bars) > 1
        summary = self._verdict(to_name)
        if between and not self.is_tied:
            summary += f" But each can be matched to {between[0].label}, and so to the other."
        return Finding(
            rule=COMBINED.id,
            severity=self.severity,
            confidence=Confidence.HIGH if link.is_open else _confidence(link),
            accounts=self.accounts,
            summary=summary,
            threat=f"tie {secret} to your name, through {known}"
            if to_name and self.roles.is_settled
            else f"tell that {known} and {secret} are one person",
            advice=(*filter(None, [steps]), self._last_step()),
            evidence=in_turns(*(part.match.evidence for part in self._behind)),
            slots=slots,
            is_near_miss=self._matters and link.false_match_rate <= NEAR_MISS_RATE,
            measures={
                "score": round(link.score, 6),
                **self._rates,
                "openly_same": link.is_open,
                "pseudonym": self.roles.secret.id if self.roles.is_settled else None,
                "signals_compared": len(link.parts),
                **{f"share_{_key(signal)}": round(share, 3) for signal, share in shares.items()},
                **{f"not_compared_{_key(signal)}": reason for signal, reason in link.uncompared},
            },
            charts=(Bars("Each signal's share of the match", bars, "%"),) if has_chart else (),
        )

    def _verdict(self, to_name: Sequence[Account]) -> str:
        link, who = self.link, _WHO[self.observer]
        both = f"{self.roles.known.label} and {self.roles.secret.label}"
        names = listed([part.signal.name for part in self._behind or link.parts])
        if link.is_open:
            return f"{both} openly carry the same name, so {who} can see that they belong together."
        if self.is_tied:
            return self._danger(f"by their {names}", to_name)
        if self._behind:
            alike = f"{both} are alike in their {names}"
            if self._is_rate_known:
                return f"{alike}, but not as a whole. {self._narrowing}"
            return (
                f"{alike}, but unlike the accounts that this test was measured on. How many "
                "others would match as well cannot be known."
            )
        if not link.parts:
            return (
                f"{both} could not be compared: what {who} sees of them has nothing of the same "
                "kind to line up. That does not show that they are safely apart."
            )
        verdict = f"To {who}, {both} show no clear match in their {names}."
        if link.chance <= NEAR_MISS_RATE:
            verdict += f" {self._narrowing}"
        if missing := [signal.name for signal, _ in link.uncompared]:
            verdict += f" Their {listed(missing)} could not be compared."
        return verdict

    def _danger(self, how: str, to_name: Sequence[Account]) -> str:
        who, secret = _WHO[self.observer], self.roles.secret.label
        if not (to_name and self._matters):
            match = f"{who.capitalize()} could match {secret} to {self.roles.known.label} {how}."
            return f"{match} {self._narrowing}"
        chain = ", and from there to ".join(account.label for account in to_name)
        whose = "your" if self.roles.is_settled or len(to_name) > 1 else "another"
        danger = (
            f"{secret} leads to {chain}, which carries {whose} name: {who} could match "
            f"{'them' if len(to_name) == 1 else 'the first two'} {how}. {self._narrowing}"
        )
        if self.roles.secrecy is Secrecy.NAMELESS:
            danger += f" {secret} is taken to be the pseudonym; --pseudonym names another."
        return danger

    @property
    def _is_rate_known(self) -> bool:
        return self.is_tied or not any(part.match.is_unrated for part in self._behind)

    @cached_property
    def _narrowing(self) -> str:
        link, nearby = self.link, self.link.false_match_rate_nearby
        about = "fewer than" if link.chance < link.false_match_rate else "about"
        crowd = one_in(link.false_match_rate)
        words = f"what they share narrows you to {about} 1 account in {crowd:,}"
        if nearby > _NO_NARROWING:
            words += ", but not among people in your town"
        elif one_in(nearby) < crowd:
            words += f"; among people in your town, 1 in {one_in(nearby):,}"
        return f"By estimate, {words}." if link.is_estimate else f"{words.capitalize()}."

    @cached_property
    def _rates(self) -> dict[str, Measure]:
        return {
            "false_match_rate": _rounded(self.link.false_match_rate),
            "false_match_rate_nearby": _rounded(self.link.false_match_rate_nearby),
            "rate_is_estimate": self.link.is_estimate,
            "rate_is_known": self._is_rate_known,
        }

    def _last_step(self) -> str:
        if self.roles.known.is_loose_files or self.roles.secret.is_loose_files:
            return "If you share these files under another name, scan that account's export too."
        if self.is_tied and not self._matters:
            return (
                "Treat what you post on either as posted on both. If one is meant to be a secret, "
                "name it with --pseudonym."
            )
        if self._behind:
            return "Scan fresh exports afterwards. Copies that others have saved will not change."
        if not self.link.parts:
            return "Request complete exports of both accounts, in JSON where there is a choice."
        return "Scan again from time to time: clues add up as both accounts grow."

    def singles(self, signals: Sequence[Signal]) -> Iterator[Finding]:
        """A finding for each of `signals` that would tie the accounts by itself."""
        for part in self.link.parts:
            alone, match = Link((part,)), part.match
            if part.signal in signals and part.stands_out:
                unknown = " How many others are as alike cannot be known."
                own = _severity(alone, otherwise=Severity.LOW)
                yield Finding(
                    rule=part.signal.rule.id,
                    severity=min(own, self.severity, key=lambda each: each.rank),
                    confidence=_confidence(alone),
                    accounts=self.accounts,
                    summary=match.summary + (unknown if match.is_unrated else ""),
                    advice=match.advice if self._matters else (self._last_step(),),
                    evidence=match.evidence,
                    slots=match.slots,
                    measures={
                        **match.measures,
                        "score": match.log_ratio,
                        **self._rates,
                        "false_match_rate_alone": _rounded(alone.false_match_rate),
                    },
                    charts=match.charts,
                )


def _severity(link: Link, otherwise: Severity) -> Severity:
    if link.false_match_rate <= HIGH_RATE:
        return Severity.HIGH
    return Severity.MEDIUM if link.chance <= MEDIUM_RATE else otherwise


def _confidence(link: Link) -> Confidence:
    if link.false_match_rate <= HIGH_RATE and not link.is_estimate:
        return Confidence.HIGH
    return Confidence.MEDIUM if link.chance <= MEDIUM_RATE else Confidence.LOW


def _key(signal: Signal) -> str:
    return signal.rule.id.removeprefix("link.")


def _rounded(rate: float) -> float:
    return float(f"{rate:.3g}")


def _first_steps(parts: Sequence[Part]) -> tuple[str, dict[str, Person | Secret]]:
    """Each signal's first advice. Slots are renamed, since two signals may use one name."""
    steps, slots = [], {}
    for part in parts:
        for step in part.match.advice[:1]:
            for name, value in part.match.slots.items():
                if f"{{{name}}}" in step:
                    slots[f"{_key(part.signal)}_{name}"] = value
                    step = step.replace(f"{{{name}}}", f"{{{_key(part.signal)}_{name}}}")
            steps.append(step)
    return " ".join(steps), slots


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
