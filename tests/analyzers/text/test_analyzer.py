import pytest

import privaudit
from privaudit.analyzers.contract import Skip
from privaudit.analyzers.text.analyzer import PlainText
from privaudit.model.records import (
    PRIVATE,
    PUBLIC,
    FieldKind,
    Inscription,
    InscriptionKind,
    Photo,
    Post,
    PostKind,
    ProfileField,
)
from tests.support import account, scene

DAY = 86400


def findings(*records):
    return PlainText().run(scene(account(records)))


def test_a_finding_points_at_the_post_and_keeps_the_value_apart():
    (finding,) = findings(Post("p", PUBLIC, 1, text="ring 0113 496 0123"), Post("q", PUBLIC, 2))
    assert (finding.rule, finding.severity) == ("text.contact", "high")
    assert [item.record for item in finding.evidence] == ["p"]
    assert finding.revealed == {"values": ["0113 496 0123"]}
    assert "0123" not in finding.summary + finding.advice[0]


def test_only_a_shown_profile_field_counts():
    bio = ProfileField(FieldKind.BIO, "Maps and tea", PUBLIC)
    assert findings(bio, ProfileField(FieldKind.EMAIL, "a@example.org", PRIVATE)) == []
    (finding,) = findings(bio, ProfileField(FieldKind.EMAIL, "a@example.org", PUBLIC))
    assert finding.measures["in_profile"]


def test_an_absence_matters_until_it_is_long_past():
    away = Post("p", PUBLIC, DAY, text="We're away for two weeks")
    assert findings(away)[0].severity == "high"
    assert findings(away, Post("q", PUBLIC, 200 * DAY))[0].severity == "low"


def test_a_greeting_on_the_owners_timeline_is_their_birthday():
    (finding,) = findings(Post("p", PUBLIC, 1, PostKind.REPOST, "Happy birthday!"))
    assert finding.subject == "own_birthday"


def test_without_text_it_is_skipped():
    with pytest.raises(Skip):
        findings(Post("p", PUBLIC, 1))


def test_an_address_in_a_bio_is_the_owners_and_one_in_passing_is_a_note():
    (own,) = findings(ProfileField(FieldKind.BIO, "Maps, tea and ferns. 9 Weir Lane", PUBLIC))
    (note,) = findings(Post("p", PUBLIC, 1, text="The detective lodges at 9 Weir Lane in book two"))
    assert (own.severity, note.severity) == ("high", "info")


def test_a_caption_inside_a_file_is_read():
    caption = Inscription(InscriptionKind.METADATA, "Prints: 0113 496 0123", PUBLIC)
    (finding,) = findings(Photo("f", PUBLIC, 1, inscriptions=(caption,)))
    assert finding.summary.startswith("1 photo ")


def gaps(*texts):
    posts = (Post(str(n), PUBLIC, n, text=text) for n, text in enumerate(texts))
    return [*PlainText().gaps(account(posts))]


ENGLISH = "The bus was late again and I missed the start of the film"
UNREAD = [
    "Domani partiamo per il mare e la casa resta vuota fino a domenica",
    "Morgen gaan we op vakantie en het huis staat de hele week leeg",
    "Demà marxem de vacances i el pis es queda buit tota la setmana",
    "Nous partons demain matin et la maison restera vide toute la semaine",
    "Jutro wyjeżdżamy całą rodziną i mieszkanie będzie puste",
    "Amanhã vamos viajar e a casa vai ficar vazia até domingo",
    "明日から家族で旅行に行くので家には誰もいません",
    "Завтра уезжаем всей семьёй, квартира будет пустая",
]
READ = [
    "@ilse ooooh ahahaha, I get it now",
    ENGLISH,
    "Schon wieder Schienenersatzverkehr, danke Bahn",
    "qué ganas tengo de que llegue el viernes",
    "sourdough attempt number eleven, slightly edible",
    "lol ok",
    "https://example.org/ein/tres/long/chemin/vers/nulle/part #jetaime",
]


@pytest.mark.parametrize("text", UNREAD)
def test_a_language_that_is_not_read_is_a_gap(text):
    assert gaps(text) and gaps(text, ENGLISH, ENGLISH)
    assert not gaps(text, *[ENGLISH] * 30)


@pytest.mark.parametrize("text", READ)
def test_a_language_that_is_read_or_too_few_words_are_none(text):
    assert gaps(text) == []


def test_a_draft_in_a_language_that_is_not_read_does_not_pass():
    verdict = privaudit.check([], draft=UNREAD[0])
    assert verdict.exit_code == 4
    assert "language that is not read" in verdict.audit.accounts[0].unread[0].reason
