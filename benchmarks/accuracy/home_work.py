"""What `privaudit.scan` tells check-in users about their home, workplace and area.

New Yorkers are scanned with models fitted without them, and Jakartans with the shipped models.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

import privaudit
from benchmarks.accuracy.remedies.common import print_row
from benchmarks.accuracy.residents import Naming, Resident, jakartans, new_yorkers
from benchmarks.fit.places import held_out
from privaudit.analyzers.common.geometry import Floats, Mask, metres, to_points
from privaudit.analyzers.common.localtime import WEEK
from privaudit.analyzers.places.moments import PlaceMoments, moments_of
from privaudit.analyzers.places.ranking import AREA_M, LEAST_PROBABILITY, SAME_PLACE_M
from privaudit.analyzers.places.routines.rules import VENUE
from privaudit.analyzers.places.rules import AREA, HOME, NIGHT, RECENT, WORK
from privaudit.model.audit import AuditFinding
from privaudit.model.levels import Severity

_JAKARTA_STEP = 4


@dataclass(frozen=True)
class Result:
    person: Resident
    moments: PlaceMoments
    findings: Sequence[AuditFinding]

    def under(self, rule: str, level: Severity = Severity.INFO) -> list[AuditFinding]:
        return [f for f in self.findings if f.rule == rule and f.severity.rank >= level.rank]

    def is_told(self, rule: str, truth: Floats | None, level: Severity = Severity.INFO) -> bool:
        return any(_is_near(_point(each), truth) for each in self.under(rule, level))

    def most_visited(self, when: Mask) -> Floats | None:
        """The baseline, which reads the same names and always answers."""
        rows = np.flatnonzero(when)
        if not len(rows):
            return None
        place = self.moments.place[rows]
        point: Floats = self.moments.points[rows[place == np.bincount(place).argmax()][0]]
        return point


def scanned(person: Resident, naming: Naming = Naming.NONE) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "checkins.csv")
        person.write_csv(path, naming)
        findings = privaudit.scan([path], reveal=True, plan=False).findings
    return Result(person, moments_of(person.account(naming)), findings)


def report_homes(results: dict[str, list[Result]]) -> None:
    print_row(
        *("Export", "Homes reported", "as high", "Most visited at night", "Most visited"),
        *("Venue-only users: high home", "any home", "a high spot", "a favourite venue"),
    )
    for name, each in results.items():
        homes = [result for result in each if result.person.has_home_label]
        others = [result for result in each if result.person.home is None]
        print_row(
            f"{name} ({len(homes)} and {len(others)} users)",
            _share(r.is_told(HOME.id, r.person.home) for r in homes),
            _share(r.is_told(HOME.id, r.person.home, Severity.HIGH) for r in homes),
            _share(_baseline_finds_home(r, r.moments.at_night) for r in homes),
            _share(_baseline_finds_home(r, r.moments.has_hour) for r in homes),
            _share(r.under(HOME.id, Severity.HIGH) for r in others),
            _share(r.under(HOME.id) for r in others),
            _share(
                r.under(RECENT.id, Severity.HIGH) + r.under(NIGHT.id, Severity.HIGH) for r in others
            ),
            _share(r.under(VENUE.id) for r in others),
        )
    print("\nStated probabilities of a home: findings, mean stated, share right")
    for name, each in results.items():
        print_row(name, *_bands(each))
    print_row("all together", *_bands([result for each in results.values() for result in each]))


def report_work(people: Sequence[Resident], results: dict[str, list[Result]]) -> None:
    print_row("\nExport", "Offices reported", "Most visited in office hours", "Another, as high")
    results = results | {
        "office removed": [
            scanned(person.without(person.office))
            for person in held_out(people)
            if person.has_office_label and person.office is not None
        ]
    }
    for name, each in results.items():
        workers = [result for result in each if result.person.has_office_label]
        print_row(
            f"{name} ({len(workers)} users)",
            _share(r.is_told(WORK.id, r.person.office) for r in workers),
            _share(
                _is_near(r.most_visited(r.moments.in_office_hours), r.person.office)
                for r in workers
            ),
            _share(
                not all(
                    _is_near(_point(f), r.person.office) for f in r.under(WORK.id, Severity.HIGH)
                )
                for r in workers
            ),
        )


def report_area(people: Sequence[Resident]) -> None:
    results = [
        scanned(person.without(person.home), Naming.ALL)
        for person in held_out(people)
        if person.home is not None
    ]
    told = [(result, finding) for result in results for finding in result.under(AREA.id)]
    stated = np.mean([finding.measures["probability"] for _, finding in told])
    print(
        f"\nWith the home's check-ins removed, {len(told)} of {len(results)} get an area: "
        f"{stated:.0%} stated,",
        _share(_is_near(_point(f), r.person.home, AREA_M) for r, f in told),
        "right; the most visited place at night is as close for",
        _share(
            _is_near(r.most_visited(r.moments.at_night), r.person.home, AREA_M) for r, _ in told
        ),
    )
    print_row("Homes stated to them", *_bands(results))


def report_moves(people: Sequence[Resident]) -> None:
    """A move is one user's check-ins followed by those of the next."""
    table = []
    for old, new in pairwise(person for person in held_out(people) if person.has_home_label):
        wait = np.ceil((old.checkins[-1].time - new.checkins[0].time) / WEEK) * WEEK
        later = [replace(at, time=at.time + wait) for at in new.checkins]
        result = scanned(replace(new, checkins=[*old.checkins, *later]))
        table.append(result.is_told(HOME.id, new.home))
    print(f"After {len(table)} simulated moves, the new home is reported for {_share(table)}")


def _baseline_finds_home(result: Result, when: Mask) -> bool:
    return _is_near(result.most_visited(when & ~result.moments.nobody_lives), result.person.home)


def _bands(results: Sequence[Result]) -> list[str]:
    stated = [
        (finding.measures["probability"], _is_near(_point(finding), result.person.home))
        for result in results
        for finding in result.under(HOME.id)
        if finding.measures["probability"] is not None
    ]
    table = np.array(stated, float).reshape(-1, 2)
    band = np.searchsorted(sorted(LEAST_PROBABILITY.values()), table[:, 0], side="right")
    rows = (table[band == number] for number in np.unique(band))
    return ["{}, {:.0%}, {:.0%}".format(len(each), *each.mean(axis=0)) for each in rows]


def _point(finding: AuditFinding) -> Floats:
    return to_points(finding.revealed["lat"], finding.revealed["lon"])


def _is_near(point: Floats | None, truth: Floats | None, within_m: float = SAME_PLACE_M) -> bool:
    return point is not None and truth is not None and bool(metres(point, truth) <= within_m)


def _share(outcomes: Iterable[object]) -> str:
    return f"{np.mean([bool(each) for each in outcomes]):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--development", action="store_true", help="use the other half of users")
    half = 0 if parser.parse_args().development else 1
    people = [person for person in new_yorkers() if person.number % 2 == half]
    exports: dict[str, Callable[[Resident], Result]] = {
        **{naming: partial(scanned, naming=naming) for naming in Naming},
        "unnamed, GPS noise of 30 m": lambda person: scanned(person.jittered(30)),
        "unnamed, 30 posts": lambda person: scanned(person.thinned(30)),
    }
    results = {name: [*map(scan, held_out(people))] for name, scan in exports.items()}
    print("New York")
    report_homes(results)
    report_work(people, results)
    report_area(people)
    report_moves(people)
    print("\nJakarta")
    others = jakartans()[half::_JAKARTA_STEP]
    report_homes({naming: [scanned(each, naming) for each in others] for naming in Naming})


if __name__ == "__main__":
    main()
