import random

import pytest

from privaudit.model.sweep import Holds, sweep_text

POSITIONS = [
    "{lat:.5f}, {lon:.5f}",
    "<coordinates>{lon:.6f},{lat:.6f},0</coordinates>",
    '{{"y": {lat:.4f}, "x": {lon:.4f}}}',
    '{{"y":{lat:.4f},"x":{lon:.4f}}}',
    "[\n  {lon:.5f},\n  {lat:.5f}\n]",
    '{{"label": "Latitude",\n          "value": "{lat:.2f}"}}',
    '<pt lat="{lat:.3f}" lon="{lon:.3f}"/>',
    "GPSLatitude={lat:.4f}",
    "{lat:+08.4f}{lon:+09.4f}/",
    "{lat:.6f} {lon:.6f}",
    "https://maps.example/?q={lat:.5f}%2C{lon:.5f}",
]


@pytest.mark.parametrize("form", POSITIONS)
def test_a_position_is_found_anywhere_on_earth(form):
    rng = random.Random(1)
    for _ in range(200):
        lat, lon = rng.choice((-1, 1)) * rng.uniform(2, 70), rng.uniform(-179, 179)
        assert Holds.POSITION in sweep_text(form.format(lat=lat, lon=lon))


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("48°12'30\"N 16°22'23\"E", Holds.POSITION),
        ('"latitudeE7": 482083000', Holds.POSITION),
        ("$GPRMC,101500,A,4812.498,N,01622.380,E", Holds.POSITION),
        ('"latE7": 482083000', Holds.POSITION),
        ("HFDTE120324\nB1015004812498N01622380EA0018700190", Holds.POSITION),
        ("8FWR695F+86", Holds.POSITION),
        ("///tansy.heron.kettle", Holds.POSITION),
        ('"geohash": "u2edk85"', Holds.POSITION),
        ("07700900461", Holds.CONTACT),
        ("06 39 98 12 34", Holds.CONTACT),
        ("090-5550-0187", Holds.CONTACT),
        ("YO31 7EX", Holds.CONTACT),
        ("Reiherstr. 9", Holds.CONTACT),
        ("file:///a.b.c v2 1st 0700000000abcdef 01.02.2024", Holds.NOTHING),
        ("noor@example.org", Holds.CONTACT),
        ("+44 7700 900461", Holds.CONTACT),
        ("(415) 555-0187", Holds.CONTACT),
        ('"phone": "07700900461"', Holds.CONTACT),
        ("9 Tansy Road", Holds.CONTACT),
        ("We moved to the coast in May", Holds.PROSE),
        ("Мы переехали к морю в мае", Holds.PROSE),
        ("来週から新しい家に住みます", Holds.PROSE),
        ('{"latitude": 0.0, "longitude": 0.0}', Holds.NOTHING),
        ('{"translate": 12.5, "flat": 3.25, "scores": [0.1234, 0.9876]}', Holds.NOTHING),
        ("2024-03-12 14:22:05.123,14.567 +0100", Holds.NOTHING),
        ("1700000000 10.20.30.40 v1.234.567 logo@2x.png", Holds.NOTHING),
        ("Friends of friends\nOnly me\nTrue", Holds.NOTHING),
    ],
)
def test_what_a_text_holds(text, holds):
    assert sweep_text(text) == holds
