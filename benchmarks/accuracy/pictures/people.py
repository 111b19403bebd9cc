"""Invented people, with what documents say of them. Each fold has its own words."""

import random
import string
from dataclasses import dataclass

_WORDS = {
    "development": {
        "first": "Nora Tobias Priya Mateo Hannah Idris Lena Callum Yuki Rosa",
        "last": "Whitlock Okafor Brandt Castillo Lindqvist Pryce Nakamura Dunmore Ferreira",
        "street": "Larkspur Alder Quarry Juniper Windmill Foxglove Hartley Bramble",
        "firm": "Northgate Veltrix Halden Corvane Brightwell Ostrand",
        "school": "Oakridge Fernhill Millbrook Westfield",
        "job": "Staff Nurse,Software Engineer,Store Manager,Lab Technician,Accountant",
    },
    "held-out": {
        "first": "Amara Felix Ingrid Dmitri Chloe Rafael Siobhan Kwame Elise Jonas",
        "last": "Ashworth Vasquez Kowalik Thornbury Adeyemi Reinholt McAllister Sandoval",
        "street": "Heron Sycamore Tannery Orchard Kestrel Marlowe Linden Copper",
        "firm": "Eastmere Quillon Ardent Talbrook Meridane Solvik",
        "school": "Greenacre Ridgeway Hollybank Lakeview",
        "job": "Pharmacist,Data Analyst,Security Officer,Project Coordinator,Radiographer",
    },
}
_TOWNS = {
    "development": {
        "us": ("Dayton", "OH 45402"),
        "uk": ("Leeds", "LS6 2QT"),
        "de": ("Kassel", "34117"),
        "es": ("Zaragoza", "50005"),
    },
    "held-out": {
        "us": ("Spokane", "WA 99205"),
        "uk": ("Norwich", "NR2 3PL"),
        "de": ("Erfurt", "99084"),
        "es": ("Granada", "18009"),
    },
}
_TRADES = ("Logistics", "Medical Center", "Systems", "Bank", "Hospital", "Foods Ltd", "")
_SCHOOLS = ("Elementary", "Primary School", "Academy", "Elementary School")
FOLDS = tuple(_WORDS)


@dataclass(frozen=True)
class Person:
    first: str
    last: str
    street: str
    address: tuple[str, ...]
    """The street with its number, and then the town's lines."""
    town: str
    employer: str
    job: str
    child: str
    school: str
    phone: str
    booking: str

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"

    @property
    def email(self) -> str:
        return f"{self.first}.{self.last}@mailbox.org".lower()


def invent(dice: random.Random, fold: str) -> Person:
    def pick(kind: str) -> str:
        return dice.choice(_WORDS[fold][kind].split("," if kind == "job" else " "))

    country = dice.choice(("us", "us", "uk", "uk", "de", "es"))
    town, code = _TOWNS[fold][country]
    stem, number = pick("street"), dice.randint(2, 180)
    if country == "us":
        street = f"{stem} {dice.choice(('Ave', 'St', 'Drive', 'Blvd', 'Ln', 'Court'))}"
        address = (f"{dice.randint(100, 9000)} {street}", f"{town}, {code}")
    elif country == "uk":
        street = f"{stem} {dice.choice(('Road', 'Close', 'Lane', 'Gardens', 'Street'))}"
        address = (f"{number} {street}", town, code)
    else:
        street = stem + dice.choice(("straße", "weg")) if country == "de" else f"Calle {stem}"
        address = (f"{street} {number}", f"{code} {town}")
    return Person(
        first=pick("first"),
        last=pick("last"),
        street=street,
        address=address,
        town=town,
        employer=f"{pick('firm')} {dice.choice(_TRADES)}".strip(),
        job=pick("job"),
        child=pick("first"),
        school=f"{pick('school')} {dice.choice(_SCHOOLS)}",
        phone=f"(937) 555-01{dice.randint(10, 99)}" if country == "us" else "+44 113 496 0958",
        booking="".join(dice.choices(string.ascii_uppercase + "23456789", k=6)),
    )
