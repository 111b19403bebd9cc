"""Describes MIRI's mobility intentions: python -m benchmarks.accuracy.intentions"""

from collections import Counter

import numpy as np

from benchmarks.accuracy.ties.crowds import load_crowd
from benchmarks.data import rows
from benchmarks.fit.intentions import NAMES, SOURCE, factorise, fit_votes
from privaudit.analyzers.ties.intentions import most_voted


def main() -> None:
    crowd = load_crowd(SOURCE)
    labels, hours, days = factorise(crowd)
    category = {int(row["venue"]): row["category"] for row in rows(f"{SOURCE}/checkins.csv.gz")}
    for kind, name in enumerate(NAMES):
        common = Counter(map(category.get, crowd.venue[labels == kind].tolist())).most_common(4)
        peak = np.flatnonzero(hours[:, kind] >= hours[:, kind].max() / 2).tolist()
        weekend = days[5:, kind].sum() / days[:, kind].sum()
        print(f"{name}: {np.mean(labels == kind):.0%}, hours {peak}, {weekend:.0%} at weekends")
        print("   ", ", ".join(str(each) for each, _ in common))

    held_out = crowd.user % 3 == 0
    known = {name: column[~held_out] for name, column in crowd.context.items()}
    guesses = most_voted(fit_votes(known, labels[~held_out]), crowd.context)
    commonest = np.bincount(labels[~held_out]).argmax()
    print(
        f"AdaBoost gives the factorisation's intention for "
        f"{np.mean((guesses == labels)[held_out]):.1%} of other users' check-ins; "
        f"the commonest intention has {np.mean(labels[held_out] == commonest):.1%}."
    )


if __name__ == "__main__":
    main()
