from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from benchmarks.accuracy.reused_pictures import jpeg, photo_of, text_card
from benchmarks.samples.pictures import landscape
from privaudit.analyzers.common import pictures
from privaudit.analyzers.common.pictures import same_pictures
from privaudit.model.records import PUBLIC, Photo


def photo(picture, id="", quality=85):
    return photo_of(id, jpeg(picture, quality))


@given(st.integers(0, 1000))
def test_a_halved_and_recompressed_copy_is_found_among_others(seed):
    originals = [photo(landscape(seed + n, 320), str(n)) for n in range(4)]
    copy = photo(landscape(seed + 2, 320).reduce(2), quality=60)
    assert [match.second.id for match in same_pictures([copy], originals)] == ["2"]
    assert same_pictures([copy], originals[:2]) == []


def test_matches_keep_their_photos_across_blocks(monkeypatch):
    monkeypatch.setattr(pictures, "_ROWS_AT_ONCE", 3)
    photos = [photo(landscape(n), str(n)) for n in range(10)]
    blanks = [photo(Image.new("RGB", (128, 96)))] * 4
    matches = same_pictures(blanks + photos, photos[::-1] * 12)
    assert [(match.first, match.second) for match in matches] == [(each, each) for each in photos]


def test_blank_pictures_and_gradients_match_nothing():
    plain = [
        Image.new("L", (200, 200), 255),
        Image.linear_gradient("L"),
        Image.radial_gradient("L"),
    ]
    photos = list(map(photo, plain))
    assert same_pictures(photos, photos) == []


def test_one_template_with_other_words_is_another_picture():
    cards = [text_card(number) for number in range(6)]
    assert [match.first.id for match in same_pictures(cards[:4], cards[3:])] == ["3"]


def test_one_scene_with_somebody_in_it_is_another_picture():
    empty, visited = landscape(1, 320), landscape(1, 320)
    ImageDraw.Draw(visited).rectangle((150, 120, 160, 150), "black")
    assert same_pictures([photo(empty)], [photo(visited)]) == []


def test_photos_without_pixels():
    unseen, seen = [Photo("", PUBLIC, None)], [photo(landscape(1))]
    assert same_pictures(unseen, seen) == same_pictures(seen, unseen) == same_pictures([], []) == []
