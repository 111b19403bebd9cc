"""Invented posts in the ways that German differs: verb last, joined nouns, no pronoun, dialect."""

import pytest

from privaudit.analyzers.text.search import search
from tests.analyzers.about.support import values


def spans(text):
    return {str(hit.topic): text[hit.start : hit.end] for _, hit in search([text])}


@pytest.mark.parametrize(
    ("text", "subject", "value"),
    [
        ("Hab eine Dachwohnung in Erfurt, vierter Stock", "town", "Erfurt"),
        ("2011 sind wir von Thun hierher gezügelt", "former_town", "Thun"),
        ("Als gelernter Feinwerkmechaniker ärgert mich das", "job", "Feinwerkmechaniker"),
        ("Ich bin Kinderärztin und trotzdem ratlos", "job", "Kinderärztin"),
        ("Nebenbei hackl ich geringfügig beim Spar", "employer", "Spar"),
        ("Sohnemann Jakob hat die Prüfung bestanden", "child_name", "Jakob"),
        ("Seit der Trennung von Sabine koche ich selbst", "partner_name", "Sabine"),
        ("Unsere Schäferhündin Tinka hat Geburtstag", "pet_name", "Tinka"),
        ("Als Typ-2-Diabetiker esse ich das nicht", "health", "Diabetiker"),
        ("Meine Sorbitunverträglichkeit nervt", "health", "Sorbitunverträglichkeit"),
        ("Morgen werd ich 31 und hab nix geplant", "age", "31 in 2025, born about 1994"),
    ],
)
def test_a_fact_is_told_with_its_value(text, subject, value):
    assert values(text)[subject] == value


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("mo bis fr geh ich um 5 ausm haus", "routine"),
        ("Mein Wohngeldantrag ist endlich bewilligt", "means"),
        ("Der Dispo ist schon wieder ausgereizt", "debt"),
        ("Als langjähriges SPÖ-Mitglied ärgert mich das", "politics"),
        ("Mamas Pflegegrad wurde hochgestuft", "relative"),
    ],
)
def test_a_fact_in_passing_is_told(text, subject):
    assert subject in values(text)


@pytest.mark.parametrize(
    ("text", "topic", "span"),
    [
        ("Alles auf Vinted, ich heiße dort motte_91", "handle", "motte_91"),
        ("Meine Touren findet ihr auf Komoot (gipfel_gabi)", "handle", "gipfel_gabi"),
        ("Strafzettel für GÖ-XY 4711, na danke", "plate", "GÖ-XY 4711"),
        ("Mein Kontrollschild BE 90817 ist geerbt", "plate", "BE 90817"),
        ("vom 3. bis 17.8. sind wir in italien", "absence", "vom 3. bis 17.8. sind wir in italien"),
        ("Ab Montag drei Wochen Reha", "absence", "Ab Montag drei Wochen Reha"),
    ],
)
def test_handles_plates_and_time_away_are_found(text, topic, span):
    assert spans(text)[topic] == span


@pytest.mark.parametrize(
    "text",
    [
        "Mein lieber Mann, war das knapp",
        "Meine beste Freundin sieht das anders",
        "Ich bin ein Sonntagsfahrer",
        "Mein innerer Schweinehund heißt Sofa",
        "Insulin wurde 1921 entdeckt",
        "Bürgergeld ist zu niedrig, meine Meinung",
        "Am Samstag spielt Bochum um 15:30 wieder gegen Mainz",
        "Ab Montag zwei Wochen Vollsperrung",
        "Nächste Woche bin ich in Topform",
        "Mein BMW E 46 ist ein Traum",
        "Mein Handy synct nicht mit Spotify (iOS17)",
    ],
)
def test_a_look_alike_gives_nothing_away(text):
    assert (values(text), spans(text)) == ({}, {})
