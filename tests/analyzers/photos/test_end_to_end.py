"""From pixels to findings, on an untagged album that is pasted together from LFW's faces."""

import random
from collections import defaultdict
from datetime import date, timedelta

import pytest
from PIL import ExifTags, Image

from benchmarks.data import rows
from privaudit.media.pixels.models import YUNET_FILE, models_folder

ROLES = ("owner", "former", "current", "friend", "cousin")
HEAD = (65, 45, 185, 205)
FORMER = [date(2022, 1, 10) + timedelta(25 * n) for n in range(8)]
CURRENT = [date(2022, 10, 3) + timedelta(25 * n) for n in range(8)]
OUTINGS = [date(2022, 1, 3) + timedelta(38 * n) for n in range(13)]


@pytest.fixture(scope="module")
def portraits(shared):
    by_person = defaultdict(list)
    for row in rows("lfw-subset/clustering.csv"):
        by_person[row["person"]].append(shared / "data/lfw-subset/people" / row["image"])
    return dict(zip(ROLES, random.Random(0).sample([*by_person.values()], 5), strict=True))


@pytest.fixture(scope="module")
def album(portraits, tmp_path_factory):
    folder = tmp_path_factory.mktemp("album")
    scenes = [
        (FORMER, ("owner", "former"), 122),
        (CURRENT, ("current", "owner"), 122),
        (OUTINGS[:9], ("owner", "friend", "cousin"), 260),
        (OUTINGS[9:], ("friend", "owner", "former"), 260),
    ]
    for days, people, gap in scenes:
        for n, day in enumerate(days):
            picture = Image.new("RGB", (gap * (len(people) - 1) + 160, 200), "grey")
            for place, role in enumerate(people):
                with Image.open(portraits[role][n % 8]) as portrait:
                    picture.paste(portrait.crop(HEAD), (20 + gap * place, 10 + (n + place) % 3 * 9))
            exif = Image.Exif()
            exif[ExifTags.IFD.Exif] = {ExifTags.Base.DateTimeOriginal: f"{day:%Y:%m:%d} 12:00:00"}
            picture.save(folder / f"{day}.jpg", quality=90, exif=exif)
    assert len([*folder.iterdir()]) == len(FORMER + CURRENT + OUTINGS)
    return folder


@pytest.fixture(params=["hog", "yunet"])
def detector(request, tmp_path):
    if request.param == "hog":
        return "hog", tmp_path
    if not (models_folder() / YUNET_FILE).is_file():
        pytest.skip("needs YuNet in $PRIVAUDIT_MODELS")
    return "yunet", models_folder()


def by_rule(outcome):
    findings = defaultdict(list)
    for finding in outcome.json["findings"]:
        findings[finding["rule"]].append(finding)
    return findings


def telling_days(finding):
    telling = finding["evidence"][: finding["measures"]["telling_photos"]]
    return sorted(date.fromisoformat(item["time"][:10]) for item in telling)


def test_the_people_and_the_dates_are_right(cli, album, detector):
    name, models = detector
    findings = by_rule(cli("scan", album, "--json", "--models", models, "--jobs", 1))
    current, former = findings["photos.partner"]
    for finding, days in [(current, CURRENT), (former, FORMER)]:
        assert telling_days(finding) == days
        assert finding["measures"]["since"] == str(days[0])
        assert finding["measures"]["until"] == str(days[-1])
        assert finding["severity"] == "medium"
    (circle,), (faces,) = findings["photos.circle"], findings["photos.faces"]
    counts = {bar["label"]: bar["value"] for bar in circle["charts"][0]["bars"]}
    assert [*counts.values()] == [13, 12, 9, 8]
    assert [counts[span["label"]] for span in current["charts"][0]["spans"]] == [12, 8]
    assert (faces["measures"]["people"], faces["measures"]["detector"]) == (4, name)


def test_me_names_the_owner_by_a_photo(cli, album, portraits, tmp_path):
    me = tmp_path / "me.jpg"
    with Image.open(portraits["current"][0]) as portrait:
        portrait.crop(HEAD).save(me)
    findings = by_rule(cli("scan", album, "--json", "--me", me, "--jobs", 1))
    (partner,) = findings["photos.partner"]
    assert (partner["measures"]["owner_from"], telling_days(partner)) == ("given", CURRENT)
