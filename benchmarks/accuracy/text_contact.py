"""Contact details planted in blog posts, and false alarms in the posts as they are.

The patterns were developed on the even-numbered authors. The figures are for the odd-numbered ones.
"""

import random
from collections import Counter
from collections.abc import Iterator

import phonenumbers
from phonenumbers import PhoneNumberFormat, PhoneNumberType

from benchmarks.data import rows
from privaudit.analyzers.text.detector import Topic
from privaudit.analyzers.text.search import search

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
ADDRESS_LEADS = ("We live at", "Send it to", "Come over:", "Party tonight,")
GIVEN, FAMILY = ("ilse", "bram", "jory", "wynne"), ("Ashgrave", "Holtby", "Marlbeck", "Oxenfold")
# Model-labelled: the rows of the test half whose alarm is no phone, e-mail or street address.
FALSE_ALARMS = {12694, 29413, 31228, 33409, 37401, 57185, 63136}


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


def main() -> None:
    table = rows("blogs/posts.csv.gz")
    numbers = [n for n, row in enumerate(table) if int(row["author"]) % 2]
    texts = [table[n]["text"] for n in numbers]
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

    hits = {(numbers[n], hit.topic) for n, hit in search(texts)}
    alarms = {row for row, topic in hits if topic in KINDS}
    for name, count in (("alarms", len(alarms)), ("false", len(alarms & FALSE_ALARMS))):
        print(f"text.contact, {name}: {count} in {len(texts):,} posts", end="")
        print(f" ({1000 * count / len(texts):.2f} per 1,000)")
    for topic, count in sorted(Counter(t for _, t in hits if t not in KINDS).items()):
        print(f"{topic}: {1000 * count / len(texts):.2f} posts per 1,000")


if __name__ == "__main__":
    main()
