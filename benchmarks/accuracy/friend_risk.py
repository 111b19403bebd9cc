"""Plants a risky circle or school in simulated ratings, and reads what `privaudit.scan` says.

python -m benchmarks.accuracy.friend_risk [--development] [--owners N] [--hide-schools]

The graph, profiles and circles are real. Settings were chosen on the owners with even ids
(--development), and figures are for odd ids.
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

import privaudit
from benchmarks.accuracy.friend_data import circles, whole_graph, write_files
from benchmarks.accuracy.friend_paper import negative_shares, standardised
from privaudit.analyzers.common.geometry import Floats, Indices, Mask
from privaudit.analyzers.friends.layout import Layout, layout_of
from privaudit.analyzers.friends.network import network_of
from privaudit.analyzers.friends.predictors import FriendMeans
from privaudit.analyzers.friends.supplied import ENOUGH_LABELS
from privaudit.api.case import open_case
from privaudit.api.friend_files.rating import RatingBook
from privaudit.model.progress import silent
from privaudit.request import Options

FEWEST_FRIENDS = 50
IMPACT, PROFILE_EFFECT, NOISE = 0.7, 0.3, 0.5
DRAWS = {"circle": 3, "school": 1}
Dice = np.random.Generator


def planted(names: list[str], dice: Dice) -> Iterator[tuple[str, Mask]]:
    """Groups that hold 10% to 50% of the friends, and then nobody."""
    schools = [whole_graph().profiles.get(name, {}).get("school", set()) for name in names]
    candidates = {
        "circle": [np.array([name in circle for name in names]) for circle in circles()],
        "school": [
            np.array([school in attended for attended in schools])
            for school in sorted(set().union(*schools))
        ],
    }
    for origin, masks in candidates.items():
        if sizeable := [mask for mask in masks if 0.1 <= mask.mean() <= 0.5]:
            yield from ((origin, each) for each in dice.choice(sizeable, DRAWS[origin]))
    yield "nobody", np.zeros(len(names), bool)


def simulated(layout: Layout, asked: Indices, risky: Mask, dice: Dice) -> Floats:
    """A taste for some profiles, an impact for any risky mutual friend, and noise."""
    taste = standardised(layout.frequencies[asked]) @ dice.normal(size=layout.frequencies.shape[1])
    opinion = PROFILE_EFFECT * taste / max(taste.std(), 1e-9) + dice.normal(0, NOISE, len(asked))
    opinion += IMPACT * (layout.links[asked] @ risky > 0)
    labels: Floats = np.rint(2 + opinion - opinion.mean()).clip(1, 3)
    return labels


def trials(owner: str, folder: Path, hidden: str = "") -> Iterator[tuple[str, str, float]]:
    """Rows of case, measure and value."""
    export, graph = write_files(owner, folder, hidden)
    with open_case(export, Options(graph=graph, faces=False), silent) as case:
        (account,), given = case.everything.accounts, case.everything.supplied
    book = RatingBook(account, network_of(account, given["graph"]), folder / "labels.json")
    if len(book.network.strangers) < 2 * ENOUGH_LABELS:
        return
    asked, layout = np.array([*islice(book.waiting(), ENOUGH_LABELS)]), layout_of(book.network)
    names, dice = [each.shown for each in layout.friends], np.random.default_rng(int(owner))
    for origin, risky in planted(names, dice):
        labels = simulated(layout, asked, risky, dice)
        book.rate(dict(zip(asked.tolist(), map(int, labels), strict=True)))
        audit = privaudit.scan(
            export, graph=graph, labels=folder / "labels.json", reveal=True, plan=False, faces=False
        )
        told = next(f for f in audit.findings if "labels" in f.measures).revealed or {}
        named = np.isin(names, told.get("friends", []))
        yield origin, "names friends", named.any()
        if not risky.any():
            continue
        rank = {name: -place for place, name in enumerate(told.get("ranking", []))}
        means = FriendMeans(layout.links[asked]).effects(labels[:, None] - labels.mean())[:, 0]
        yield origin, "AUC", roc_auc_score(risky, [rank.get(name, 0) for name in names])
        yield origin, "plain mean", roc_auc_score(risky, means)
        yield origin, "as published", roc_auc_score(risky, negative_shares(layout, asked, labels))
        if named.any():
            yield origin, "named are planted", risky[named].mean()
            yield origin, "by chance", risky.mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--development", action="store_true")
    parser.add_argument("--owners", type=int, default=200)
    parser.add_argument("--hide-schools", action="store_true", help="leave them out of the graph")
    options = parser.parse_args()
    owners = sorted(
        user
        for user, friends in whole_graph().neighbours.items()
        if len(friends) >= FEWEST_FRIENDS and int(user) % 2 != options.development
    )
    results: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for owner in np.random.default_rng(0).permutation(owners)[: options.owners].tolist():
        with tempfile.TemporaryDirectory() as folder:
            hidden = "school" if options.hide_schools else ""
            for case, measure, value in trials(owner, Path(folder), hidden):
                results[case][measure].append(value)
    for case, measures in sorted(results.items()):
        means = ", ".join(f"{name} {np.mean(values):.3f}" for name, values in measures.items())
        print(f"{case} ({len(measures['names friends'])} runs): {means}")


if __name__ == "__main__":
    main()
