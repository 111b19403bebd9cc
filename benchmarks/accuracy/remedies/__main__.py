"""What the plan, and each published countermeasure, does to an attacker."""

import argparse
from collections.abc import Callable
from functools import cache

from benchmarks.accuracy.remedies import delays, homes, links, photos, profiles


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.accuracy.remedies", description=__doc__
    )
    residents = cache(lambda: homes.residents(options.development))
    crowd = cache(lambda: links.Crowd.of(options.development))
    parts: dict[str, Callable[[], None]] = {
        "home-plan": lambda: homes.report_plan(residents()),
        "link-plan": lambda: links.report_plan(crowd()),
        "homes": lambda: homes.report_countermeasures(residents()),
        "links": lambda: links.report_places(crowd()),
        "delays": delays.report,
        "profiles": profiles.report,
        "photos": photos.report,
    }
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--development", action="store_true", help="use the other half of users")
    options = parser.parse_args()
    for part in options.parts:
        parts[part]()


if __name__ == "__main__":
    main()
