"""How many planted names `scrub` removes, and how many other words it loses, on held-out blogs.

Each blogger gets 300 friends with names drawn from the census by their frequency.
"""

import random
from collections import Counter, defaultdict

from benchmarks.data import rows
from benchmarks.fit.words import is_held_out
from privaudit.model.account import Account
from privaudit.model.records import PRIVATE, Contact, Person, Relation
from privaudit.remedies.scrub.pseudonyms import Pseudonyms
from privaudit.remedies.scrub.words import WORD

_FRIENDS = 300
_POSTS = 20
_PLANTED = {
    "in a sentence": "We saw {First} there",
    "opening a sentence": "{First} came round",
    "in lower case": "we saw {first} there",
    "as a family": "Tea with the {Last}s",
    "in a hashtag": "#team{first}",
    "in a handle": "{first}{last}91 on there",
    "in a domain": "{last}photos.com",
    "beside Chinese": "我和{First}去了",
}


def main() -> None:
    dice = random.Random(0)
    census = defaultdict(dict)
    for row in rows("names/us-census-1990.csv.gz"):
        census[row["kind"] == "last"][row["name"]] = float(row["percent"])
    blogs = defaultdict(list)
    for row in rows("blogs/posts.csv.gz"):
        if is_held_out(row["author"]):
            blogs[row["author"]].append(row["text"])
    removed: Counter[str] = Counter()
    words = lost = 0
    for texts in blogs.values():
        drawn = (dice.choices([*n], [*n.values()], k=_FRIENDS) for n in (census[0], census[1]))
        friends = list(zip(*drawn, strict=True))
        contacts = [Contact(Person(" ".join(f).title()), Relation.FRIEND, PRIVATE) for f in friends]
        cleaned = Pseudonyms([], [Account.of("a1", "x", contacts)]).cleaned
        first, last = friends[0]
        for kind, form in _PLANTED.items():
            text = form.format(first=first, last=last, First=first.title(), Last=last.title())
            removed[kind] += cleaned(text) != text
        plain = Pseudonyms([], []).cleaned
        for text in texts[:_POSTS]:
            # Capitalised words may be those very names, so only the others count as lost.
            before, after = (Counter(WORD.findall(clean(text))) for clean in (plain, cleaned))
            words += sum(count for word, count in before.items() if word.islower())
            lost += sum(count for word, count in (before - after).items() if word.islower())
    for kind, count in removed.items():
        print(f"{kind:20} {count / len(blogs):.1%} removed")
    print(f"all: {removed.total() / len(blogs) / len(_PLANTED):.1%}, for {len(blogs)} bloggers")
    print(f"lower-case words lost: {lost / words:.2%} of {words:,}")


if __name__ == "__main__":
    main()
