import pytest
from msgspec.structs import replace

from benchmarks.samples import album, life
from privaudit import scan
from privaudit.analyzers.contract import Scene, Skip
from privaudit.analyzers.engine import analyze
from privaudit.analyzers.photos.analyzer import Relationships
from privaudit.model.levels import Observer
from privaudit.model.records import (
    CONTACTS,
    PRIVATE,
    PUBLIC,
    FieldKind,
    Person,
    Photo,
    Post,
    ProfileField,
)
from privaudit.samples import sample_exports
from tests.analyzers.photos.albums import close, groups, photo, vector
from tests.support import account, scene

DAYS = range(0, 120, 15)
MY_NAME = ProfileField(FieldKind.NAME, "Me  Myself", PUBLIC)
MISSING = Photo("missing", PUBLIC, None)
LANDSCAPE = Photo("landscape", PUBLIC, None, "hills.jpg", signature=b"hills")


def run(*records, **given):
    return Relationships().run(scene(account(records), pixels="hog", **given))


def only(rule, findings):
    (finding,) = (finding for finding in findings if finding.rule == f"photos.{rule}")
    return finding


def behind_the_camera(**fields):
    """Two other people, who are a couple, are pictured more than the owner."""
    others = [photo(day, ["cousin", "friend"], 1.3, **fields) for day in range(20)]
    return [*others, *close("ana", DAYS, **fields)]


def test_the_three_findings():
    together = close("ana", DAYS)
    findings = run(*together, *groups(range(12)), photo(3, ["me", "passer-by"], 2))
    partner, circle, faces = (only(rule, findings) for rule in ("partner", "circle", "faces"))
    assert "is visibly your closest person from January 2023 to April 2023" in partner.summary
    assert "most frequent face" in partner.summary
    assert (partner.severity, partner.confidence) == ("medium", "high")
    assert {item.record for item in partner.evidence} == {each.id for each in together}
    assert [(s.start, s.end) for s in partner.charts[0].spans] == [("2023-01-01", "2023-04-16")]
    assert [bar.value for bar in circle.charts[0].bars] == [12, 12, 8]
    assert (faces.measures["people"], faces.measures["faces"]) == (4, 33)


def test_friends_make_a_circle_and_no_partner():
    assert [finding.rule for finding in run(*groups(range(30)))] == [
        "photos.circle",
        "photos.faces",
    ]


def test_each_partner_gets_a_finding_and_the_latest_comes_first():
    both = close("ana", DAYS, named=True) + close("ben", range(300, 420, 15), named=True)
    first, second, *_ = run(*both)
    assert [first.slots["person"], second.slots["person"]] == [Person("ben"), Person("ana")]
    assert (first.identity, second.identity) == ("ben", "ana")
    assert len(first.charts[0].spans) == 2


def test_an_unnamed_partner_keeps_their_identity_when_photos_go():
    album = close("ana", DAYS) + close("ben", range(300, 420, 15))
    before, after = (
        [(f.subject, f.identity) for f in run(*each)[:2]] for each in (album, album[1:])
    )
    assert before == after and before[0] != before[1]


@pytest.mark.parametrize(
    ("records", "given", "reason"),
    [
        (close("ana", DAYS), {}, "--no-faces"),
        ([], {"pixels": "hog"}, "no photos"),
        (close("ana", range(4)), {"pixels": "hog"}, "in 4 photos"),
        ([MISSING], {"pixels": "hog"}, "^faces were not checked: 1 picture file missing"),
        ([LANDSCAPE], {"pixels": "hog"}, "^1 photo showed no faces$"),
        ([LANDSCAPE, MISSING], {"pixels": "hog"}, "no faces; 1 more could not be opened"),
        ([replace(MISSING, is_video=True)], {"pixels": "hog"}, "only videos"),
        (close("ana", DAYS), {"pixels": "hog", "me": "Nobody Here"}, "name given with --me"),
        (close("ana", DAYS), {"pixels": "hog", "me": vector("nobody")}, "no face matches"),
        ([MY_NAME, *groups(DAYS, ("ana", "ben"), named=True)], {"pixels": "hog"}, "your name"),
    ],
)
def test_it_says_why_it_was_skipped(records, given, reason):
    with pytest.raises(Skip, match=reason):
        Relationships().run(scene(account(records), **given))


def test_too_few_photos_together_does_not_look_safe():
    findings = run(*close("ana", range(2)), *groups(range(4), ("me",)))
    assert "could not be checked" in only("faces", findings).summary


@pytest.mark.parametrize(
    ("records", "given", "clue"),
    [
        (behind_the_camera(), {"me": vector("me")}, "given"),
        (behind_the_camera(named=True), {"me": " ME"}, "given"),
        ([MY_NAME, *behind_the_camera(named=True)], {}, "name"),
        ([photo(0, ["me"], 1, is_profile=True), *behind_the_camera()], {}, "profile_photo"),
        (
            [MY_NAME, photo(0, ["me"], 1, is_profile=True), *behind_the_camera()],
            {"me": "me myself"},
            "profile_photo",
        ),
    ],
)
def test_the_owner_need_not_be_the_most_frequent_face(records, given, clue):
    partner = only("partner", run(*records, **given))
    assert (partner.measures["owner_from"], partner.measures["photos"]) == (clue, len(DAYS))


@pytest.mark.parametrize("shown", [["celebrity"], ["ana", "me"]])
def test_a_profile_photo_of_a_stranger_or_a_couple_is_no_clue(shown):
    findings = run(photo(0, shown, 1.3, is_profile=True), *close("ana", DAYS), *groups(DAYS))
    assert only("partner", findings).measures["owner_from"] == "most_frequent"


def test_loose_photos_learn_the_owner_from_another_account():
    profile = account([photo(0, ["me"], 1, is_profile=True)], id="a2")
    findings = Relationships().run(scene(account(behind_the_camera()), profile, pixels="hog"))
    partner = only("partner", findings)
    assert (partner.measures["owner_from"], partner.measures["photos"]) == ("profile_photo", 8)


def test_the_tags_of_a_photo_or_its_post_name_a_face():
    ana = (Person("Ana Roy"),)
    plain = close("ana", DAYS)
    posts = [Post(f"t{p.id}", PUBLIC, p.time, tagged=ana, photos=(p.id,)) for p in plain[:2]]
    for records in (close("ana", DAYS, tagged=ana), plain + posts):
        assert only("partner", run(*records, *groups(DAYS))).slots["person"] == ana[0]
    assert not only("partner", run(*plain, posts[0], *groups(DAYS))).slots["person"].name


def test_two_people_who_are_always_tagged_together_stay_unnamed():
    tags = (Person("Cousin Roy"), Person("Friend Roy"))
    album = [*groups(DAYS, tagged=tags), *groups(DAYS, ("me",))]
    assert only("circle", run(*album)).measures["named"] == 0
    album += groups(range(4), ("me", "friend"), tagged=tags[1:])
    assert [*only("circle", run(*album)).slots.values()] == [tags[1], tags[0]]


def partners_by_observer(*records):
    everything = Scene(Observer.ARCHIVE, (account(records),), supplied={"pixels": "hog"})
    findings = analyze(everything, [Relationships()]).findings
    return [finding for finding in findings if finding.rule == "photos.partner"]


def test_hidden_photos_feed_no_public_finding_and_repeat_none():
    hidden = close("ben", range(400, 520, 15), visibility=CONTACTS)
    earlier = close("ana", [-20, -10], visibility=PRIVATE)
    found = partners_by_observer(*close("ana", DAYS), *earlier, *hidden, *groups(DAYS))
    assert [(f.seen_by, f.measures["since"]) for f in found] == [
        ("public", "2023-01-01"),
        ("contacts", "2024-02-05"),
    ]


@pytest.mark.parametrize(("stated", "agrees"), [("Ana", True), ("Ben", False)])
def test_a_stated_partner_confirms(stated, agrees):
    field = ProfileField(FieldKind.PARTNER, stated, PRIVATE)
    (finding,) = partners_by_observer(field, *close("ana", DAYS, named=True))
    assert bool(finding.confirmation) is agrees


def test_face_regions_alone_are_enough():
    boxes = [
        replace(each, size=None, faces=tuple(replace(face, vector=b"") for face in each.faces))
        for each in close("ana", DAYS, named=True)
    ]
    assert only("partner", run(*boxes)).slots["person"] == Person("ana")


def test_the_demo_shows_the_partner_and_the_more_frequent_friend(sample_audit):
    assert only("partner", sample_audit.findings).measures["since"] == str(album.FIRST_DATE)
    revealed = scan([path for path in sample_exports() if path.stem == "photos"], reveal=True)
    assert life.PARTNER in only("partner", revealed.findings).summary
    assert album.FRIEND in only("circle", revealed.findings).summary
