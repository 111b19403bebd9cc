"""What `scan` says of drafts, of details planted in blog posts, and of the posts as they are.

    python -m benchmarks.accuracy.text [DRAFTS.tsv ...]

The patterns were developed on the even-numbered authors. The figures are for the odd-numbered ones.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import phonenumbers
from phonenumbers import PhoneNumberFormat, PhoneNumberType

import privaudit
from benchmarks.data import DATA, rows
from privaudit.analyzers.text.detector import Topic
from privaudit.analyzers.text.findings import MEANINGS
from privaudit.analyzers.text.search import search
from privaudit.model.levels import Severity

KINDS = {
    Topic.PHONE: "phone",
    Topic.EMAIL: "e-mail",
    Topic.ADDRESS: "address",
    Topic.OWN_ADDRESS: "address",
}
COUNTRIES = "US CA GB IE DE FR ES IT PT NL PL SE TR BR MX AR IN JP KR AU NZ ZA NG KE ID".split()  # noqa: SIM905
PHONE_LEADS = ("Call me on", "new number:", "Text", "WhatsApp", "Tel.", "If you want it,")
EMAILS = (
    "{0}.{1}@example.org", "{0}{2}@mail.example.co.uk", "{0}_{1}+blog@example.de",
    "{0} at gmail dot com", "{0}[at]example[dot]net", "{0} (at) example.fr", "{1}@EXAMPLE.COM",
)  # fmt: skip
ADDRESSES = (
    "{2} {1} Road", "{2} N. {1} St.", "{2}B {1} Hill Avenue", "Flat 2, {2} {1} Close",
    "3/{2} {1} Parade", "{1}straße {2}", "{1}er Weg {2}", "{2} rue de la {1}", "{2}, avenue {1}",
    "Calle de {1}, {2}", "Via {1} {2}", "Rua do {1}, {2}", "{1}straat {2}", "{1}gatan {2}",
    "ul. {1} {2}",
)  # fmt: skip
ADDRESS_LEADS = ("We live at", "Send it to", "Come over:", "Pickup at")
GIVEN, FAMILY = ("ilse", "bram", "jory", "wynne"), ("Ashgrave", "Holtby", "Marlbeck", "Oxenfold")


def planted(dice: random.Random) -> Iterator[tuple[str, str]]:
    for country in COUNTRIES:
        for line in (PhoneNumberType.MOBILE, PhoneNumberType.FIXED_LINE):
            number = phonenumbers.example_number_for_type(country, line)
            assert number is not None
            for form in (PhoneNumberFormat.NATIONAL, PhoneNumberFormat.INTERNATIONAL):
                usual = phonenumbers.format_number(number, form)
                for written in (usual, usual.replace(" ", "-"), "".join(usual.split())):
                    yield "phone", f"{dice.choice(PHONE_LEADS)} {written}"
    for _ in range(20):
        words = dice.choice(GIVEN), dice.choice(FAMILY), dice.randint(1, 240)
        yield from (("e-mail", "Write to " + form.format(*words)) for form in EMAILS)
        for form in ADDRESSES:
            yield "address", f"{dice.choice(ADDRESS_LEADS)} {form.format(*words)}"


def drafts(path: Path) -> None:
    """Each line is a kind, a tab and a text. The kind "none" is harmless."""
    told: Counter[bool] = Counter()
    total: Counter[bool] = Counter()
    for line in path.read_text("utf-8").splitlines():
        kind, text = line.split("\t")
        findings = privaudit.scan([], draft=text, plan=False).findings
        total[kind != "none"] += 1
        told[kind != "none"] += any(each.severity is not Severity.INFO for each in findings)
    print(f"{path.name}: {told[True]} of {total[True]} telling drafts caught, ", end="")
    print(f"{told[False]} of {total[False]} harmless ones flagged")


def main() -> None:
    for path in sys.argv[1:] or [DATA / "people/drafts.tsv"]:
        drafts(Path(path))
    texts = [row["text"] for row in rows("blogs/posts.csv.gz") if int(row["author"]) % 2]
    dice = random.Random(0)
    tried: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for kind, detail in planted(dice):
        before = dice.choice(texts) + " "
        hits = (hit for _, hit in search([f"{before}{detail}. {dice.choice(texts)}"]))
        inside = (hit for hit in hits if 0 <= hit.start - len(before) < len(detail))
        tried[kind] += 1
        found[kind] += any(KINDS.get(hit.topic) == kind for hit in inside)
    for kind, count in tried.items():
        print(f"Planted {kind}: {found[kind]} of {count} found ({found[kind] / count:.1%})")
    print(f"All planted: {found.total() / tried.total():.1%}")

    hits = {(n, MEANINGS[hit.topic]) for n, hit in search(texts)}
    alarms = {(n, meaning.rule.id) for n, meaning in hits if meaning.severity is not Severity.INFO}
    for rule, count in sorted(Counter(rule for _, rule in alarms).items()):
        print(f"{rule}: {count} of {len(texts):,} ({1000 * count / len(texts):.2f} per 1,000)")


if __name__ == "__main__":
    main()
