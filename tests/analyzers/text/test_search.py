import pytest
from hypothesis import given
from hypothesis import strategies as st

from privaudit.analyzers.text.language import statements
from privaudit.analyzers.text.normalising import normalised, positions_in
from privaudit.analyzers.text.search import search


def found(text):
    return [(hit.topic.value, text[hit.start : hit.end]) for _, hit in search([text])]


@pytest.mark.parametrize(
    ("template", "topic", "value"),
    [
        ("Bike for sale, {}", "phone", "0113 496 0123"),
        ("{} any time", "phone", "(201) 555-0123"),
        ("{}", "phone", "+44 7700 900123"),
        ("Ruf an: {}.", "phone", "030/123456"),
        ("appelle-moi au {}", "phone", "06.12.34.56.78"),
        ("text me {} 😀", "phone", "2015550123"),
        ("Write to {}.", "email", "ilse.holtby+x@example.org"),
        ("it's {}", "email", "ilse at gmail dot com"),
        ("We live at {}, come by", "own_address", "14 Tenterhook Road"),
        ("my address is {}", "own_address", "14 tenterhook road"),
        ("Wir wohnen in der {}", "own_address", "Reiherstraße 12a"),
        ("We moved! Come see us at {}", "own_address", "14 Larkspur Road, Leeds LS6 2QT"),
        ("https://maps.example/?q={}", "position", "53.9487,-1.0932"),
        ("meet at {}", "position", "53°49'23\"N 1°34'16\"W"),
        ("{}", "absence", "We're away from 3 to 17 August"),
        ("{}!", "absence", "Going on vacation Aug 3-17"),
        ("Gig tonight at eight, {}", "other_address", "3 rue des Hérons"),
        ("{}!", "own_birthday", "Today is my 34th birthday"),
        ("{} in Hull", "own_birthday", "I was born on 17 April 1991"),
        ("{}, Bram", "greeting", "Happy birthday"),
        ("My daughter starts at {} today", "school", "Larkfield Primary School"),
        ("{} from tomorrow", "absence", "We're away for two weeks"),
        ("{}!", "absence", "Off to Lisbon until Friday"),
        ("my snap is {}", "handle", "quiet_heron"),
        ("Follow me on Instagram {}", "handle", "@heron"),
        ("my depop shop is {}, have a look", "handle", "WeirThreads"),
        ("Bei Komoot bin ich {}", "handle", "reiher_77"),
        ("en twitch soy {}", "handle", "garza.gris"),
        ("{}", "address", "9 Weir Lane"),
        ("Got the keys! {}", "own_address", "9 Weir Lane, York YO1 7HH"),
        ("collection from {} please", "own_address", "9 weir lane"),
        ("our postcode: {}", "own_address", "YO1 7HH"),
        ("Ich wohne {} in Halle", "own_address", "An der Wehrmauer 3"),
        ("Vivimos en la {}", "own_address", "Avda. de las Garzas 12, 4º A"),
        ("Ring the council on {}", "public_phone", "0113 496 0123"),
        ("Ring me, not the council: {}", "phone", "0113 496 0123"),
        ("手机{}请联系", "phone", "+86 139 5550 0123"),
        ("信箱是{}哦", "email", "ilse@example.org"),
        ("text {}", "phone", "０１１３ ４９６ ０１２３"),
        ("text {}", "phone", "0113\u200b496  0123"),
        ("my mobile is {}", "phone", "0909 555 0123"),
        ("call me: {}", "phone", "two zero one five five five oh one two three"),
        ("we're at ///{}", "position", "heron.weir.kettle"),
        ("{}, send snow", "absence", "In Tromsø until Sunday"),
        ("{}", "absence", "Leaving Tuesday, home on the 14th"),
        ("{} ok", "absence", "Bis zum 3. August sind wir verreist"),
        ("{}", "absence", "Estaremos fuera hasta el domingo"),
        ("The {} as usual", "entry", "spare key is under the flowerpot"),
        ("Our twins go to {} now", "school", "Weirside"),
        ("Elternabend in der {}", "school", "Kita Reiherbande"),
        ("primer día de mi hija en el {}", "school", "colegio Las Garzas"),
        ("{}", "own_birthday", "Morgen werde ich 29"),
        ("{}", "own_birthday", "Nací el 2 de junio de 1990"),
        ("{}!", "family_birthday", "My youngest turns four today"),
        ("oops {}", "card", "5555 5555 5555 4444"),
        ("card {} thanks", "card", "378282246310005"),
        ("pay {} by Friday", "bank_account", "GB82 WEST 1234 5698 7654 32"),
        ("sort code {}", "bank_account", "11-22-33, account 12345678"),
        ("it says {} on it", "national_id", "X2482300W"),
        ("my passport number is {}", "national_id", "533380006"),
        ("NHS number {}", "national_id", "401 023 2137"),
        ("Steuer-ID: {}", "national_id", "36 574 261 809"),
        ("my number plate is {}", "plate", "YK19 WRN"),
        ("Say hello to our old van, {}", "plate", "YK09 WRN"),
        ("Bram's first day at {}!", "school", "Weirside Juniors"),
        ("The garage's number is {}", "public_phone", "0113 496 0123"),
        ("Home is {} now", "own_address", "9 Weir Lane"),
        ("{}, 3 kg of fury", "family_birthday", "Wynne Holtby, born 2 May 2021"),
        ("anyone up for co-op? psn is {}", "handle", "weir_heron9"),
        ("add me {} on steam", "handle", "weir_heron9"),
        ("I sell prints on Depop under {}", "handle", "weir_prints"),
        ("tips welcome, send them to {} on PayPal", "handle", "ilse-h91"),
        ("Suitcases out! Skye {}", "absence", "from the 2nd to the 9th"),
        ("Locking up tonight, {}", "absence", "back on the 21st"),
        ("{}, and my knees know it", "own_birthday", "Sixty-two today"),
        ("{} has its downsides", "own_birthday", "Being born on Boxing Day"),
        ("Sports day at {}, and she came last", "school", "Heron Lane"),
        ("my throwaway is {}", "handle", "u/weir_heron"),
        ("I'm also on Mastodon these days: {}", "handle", "@weirheron"),
        ("Bins are yours, {}", "absence", "I won't be back until Sunday"),
        ("{}, send cake", "own_birthday", "The big 5-0 on Friday"),
        ("our wifi password is {}.", "password", "heron42weir"),
    ],
)
def test_a_planted_detail_is_found(template, topic, value):
    assert found(template.format(value)) == [(topic, value)]


@pytest.mark.parametrize(
    "text",
    [
        "Call it 12.03.2024 or 2024-03-12",
        "Order number 020 7946 0958 has shipped",
        "It cost 1 250 000 000, they said, and 2015550123 people came",
        "Ring 1-800-555-0199 for tickets",
        "https://example.org/status/02079460958 call me",
        "I was on call 0900-1700 in 1999, 2000, 2001",
        "logo@2x.png, @ilse@mastodon.social, look at example dot com",
        "5 Miles Down The Road, after 2 Hard Drive failures",
        "We sang happy birthday. I wish it was my birthday",
        "I went to Larkfield High School in 1999",
        "My son hates High School",
        "We were away for two weeks last year",
        "I'm away from my desk until Monday",
        "my insta is broken",
        "accuracy went 0.91234, 0.93456",
        "I wish we were away for two weeks",
        "If I'm on holiday next week I will scream with joy",
        "My boss is away until Friday",
        "Ich wäre gern bis Montag im Urlaub",
        "Ojalá nos vamos de vacaciones del 2 al 9 de mayo",
        "My daughter goes to Paris next week",
        "The Pope turns 83 today",
        "Order 5555 5555 5555 4444 has shipped, 1234 5678 9012 3456 has not",
        "GB82 WEST 1234 5698 7654 33 is a made-up string",
        "my passport number expires 01/02/2030",
        "my password is always too short",
        "Auf dem Rückweg 2 Igel gerettet",
        "The sale runs from the 2nd to the 9th, so all of us are busy",
        "I loved that video by weir_prints on YouTube",
        "his insta is @heron",
    ],
)
def test_a_look_alike_is_not(text):
    assert found(text) == []


@given(st.lists(st.text("ab@. +01379é😀\nStreet", max_size=40) | st.just("me@example.org")))
def test_texts_give_the_same_hits_together_as_alone(texts):
    alone = {(n, hit) for n, text in enumerate(texts) for _, hit in search([text])}
    assert set(search(texts)) == alone


@given(st.text("ab 1é\u0301\u200b\n５𝐚電’"))
def test_every_normalised_character_leads_back_to_its_original(text):
    plain, positions = normalised(text), positions_in(text)
    assert "".join(normalised(text[at]) for at in positions[:-1]) == plain


@pytest.mark.parametrize("statement", [*statements()], ids=lambda each: each.entry.topic.value)
def test_every_pattern_compiles(statement):
    assert [*statement.find("tea")] == []


FILLER = "The heron stood on the weir all morning and caught nothing at all. "


@given(st.integers(0, 12), st.integers(0, 12))
def test_a_long_text_gives_the_hits_of_its_sentences(before, after):
    told = "Ring 0113 496 0123. We live at 14 Tenterhook Road. We're away for two weeks. "
    assert found(FILLER * before + told + FILLER * after) == found(told)
