"""What the user asks for, checked before any export is opened."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TypeVar

from privaudit.model.errors import UsageError
from privaudit.model.levels import Audience, Observer, Scale, Severity

AnyPath = str | os.PathLike[str]
Paths = AnyPath | Iterable[AnyPath]
S = TypeVar("S", bound=Scale)


@dataclass(frozen=True, kw_only=True)
class Options:
    """The keyword arguments of `privaudit.scan`. They mirror the command's options."""

    since: date | str | None = None
    audience: Audience | str | None = None
    companions: Paths = ()
    faces: bool = True
    picture_text: bool = True
    pseudonym: AnyPath | None = None
    """The export of the account that must not lead to the others."""
    models: AnyPath | None = None
    cache: AnyPath | None = None
    jobs: int | None = None
    me: AnyPath | None = None
    graph: AnyPath | None = None
    labels: AnyPath | None = None
    risk_thresholds: tuple[float, float] | None = None
    plugins: tuple[str, ...] | list[str] = ()
    reveal: bool = False
    draft: str | None = None
    """A post that is not published yet, checked as an account of its own."""
    plan: bool = True
    observer: Observer | str = Observer.CONTACTS
    """Who the plan is to stop, and from which `level` up."""
    level: Severity | str = Severity.MEDIUM

    def __post_init__(self) -> None:
        if self.goal[1] is Severity.INFO:
            raise UsageError("--level must be low or higher: notes need no remedy.")
        if self.jobs is not None and self.jobs < 1:
            raise UsageError("--jobs must be 1 or more.")
        if self.chosen_audience is Audience.PRIVATE:
            raise UsageError("--audience must be public or contacts.")
        if self.start and self.start > datetime.now(UTC):
            raise UsageError("--since is in the future, which would leave nothing to check.")

    @property
    def start(self) -> datetime | None:
        if self.since is None:
            return None
        try:
            day = date.fromisoformat(self.since) if isinstance(self.since, str) else self.since
        except ValueError:
            raise UsageError("--since must be a date as year-month-day, like 2024-03-01.") from None
        return datetime(day.year, day.month, day.day, tzinfo=UTC)

    @property
    def inputs(self) -> list[Path]:
        """The files that options name, which no output may replace."""
        named = (path for path in (self.me, self.graph, self.labels) if path is not None)
        return [*as_paths(self.companions), *as_paths(named)]

    @property
    def goal(self) -> tuple[Observer, Severity]:
        return choice(Observer, self.observer, "--observer"), choice(
            Severity, self.level, "--level"
        )

    @property
    def chosen_audience(self) -> Audience | None:
        return None if self.audience is None else choice(Audience, self.audience, "--audience")


def choice(scale: type[S], value: object, name: str) -> S:
    try:
        return scale(str(value).strip().lower())
    except ValueError:
        raise UsageError(f"{name} must be one of: {', '.join(scale)}.") from None


def as_paths(paths: Paths) -> list[Path]:
    if isinstance(paths, str | os.PathLike):
        return [Path(paths)]
    return [Path(path) for path in paths]
