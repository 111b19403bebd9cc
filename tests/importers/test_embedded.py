import pytest

from privaudit.model.levels import Audience, Observer
from privaudit.model.records import PRIVATE
from tests.importers.common.meta.builders import (
    YORK,
    facebook_post,
    media,
    position_of,
    string_map,
)
from tests.importers.x.builders import archive, tweet
from tests.media.builders import LEEDS, android_position, jpeg, video
from tests.support import read_account, read_accounts, write_folder, write_zip

TELLING = jpeg(LEEDS, shot={0xA431: "SN4711"})
POSTS = "your_facebook_activity/posts/your_posts_1.json"


def on_x(content):
    attached = {"media": [{"media_url_https": "https://example.org/a.jpg", "type": "photo"}]}
    return archive([tweet(entities=attached)]) | {"data/tweets_media/1-a.jpg": content}


def on_facebook(content, name="posts/a.jpg", **listed):
    return {POSTS: [facebook_post(attached=[{"media": media(name, **listed)}])], name: content}


def on_instagram(content, **listed):
    posts = [{"media": [media("media/a.jpg", **listed)]}]
    return {"your_instagram_activity/media/posts_1.json": posts, "media/a.jpg": content}


def on_mastodon(content):
    name = "media_attachments/files/a.jpg"
    note = {"content": "", "attachment": [{"url": f"/{name}"}]}
    toot = {"type": "Create", "actor": "a", "published": "2024-03-12T12:00:00Z", "object": note}
    return {"outbox.json": {"orderedItems": [toot]}, name: content}


@pytest.mark.parametrize("export", [on_x, on_facebook, on_instagram, on_mastodon])
def test_what_is_inside_a_file_reaches_only_the_holder_of_the_export(tmp_path, export):
    account = read_account(write_zip(tmp_path / "a.zip", export(TELLING)))
    (photo,) = account.photos
    assert (position_of(photo), photo.camera.serial) == (pytest.approx(LEEDS), "SN4711")
    plain = read_account(write_zip(tmp_path / "b.zip", export(jpeg())))
    assert account.seen_by(Observer.CONTACTS).photos == plain.photos


def test_a_file_that_contradicts_its_listing_keeps_both_positions(tmp_path):
    account = read_account(write_folder(tmp_path, on_facebook(TELLING, position=YORK)))
    (track,) = account.tracks
    assert (position_of(account.photos[0]), track.visibility) == (YORK, PRIVATE)
    assert (*track.lats, *track.lons) == pytest.approx(LEEDS)


def test_an_attachment_counts_once_undated_and_only_if_it_tells(tmp_path):
    profile = {"text_post_app_text_post_app_profile": [string_map({"Username": "heron"})]}
    files = on_instagram(jpeg()) | {
        "your_instagram_activity/threads/personal_information.json": profile,
        "messages/inbox/bo_1/photos/1.jpg": jpeg(LEEDS, "2024:03:12 12:00:00"),
        "messages/inbox/bo_1/photos/2.jpg": jpeg(),
    }
    instagram, threads = read_accounts(write_folder(tmp_path, files))
    attached, _ = instagram.photos
    assert (attached.visibility, attached.time, threads.photos) == (PRIVATE, None, ())
    assert position_of(attached) == pytest.approx(LEEDS)


def test_a_large_packed_video_is_streamed_and_read(tmp_path):
    clip = video(android_position(), frames=bytes(20 * 2**20))
    account = read_account(write_zip(tmp_path / "a.zip", on_facebook(clip, "posts/a.mp4")))
    assert position_of(account.photos[0]) == pytest.approx(LEEDS)


def test_a_damaged_file_matters_only_to_the_holder_of_the_export(tmp_path):
    account = read_account(write_zip(tmp_path / "a.zip", on_facebook(TELLING[:60])))
    assert [gap.audience for gap in account.unread] == [Audience.PRIVATE]


def test_a_caption_inside_a_file_is_private(tmp_path):
    files = on_facebook(jpeg(main={0x010E: "Our front door"}))
    (photo,) = read_account(write_zip(tmp_path / "a.zip", files)).photos
    assert [(i.text, i.visibility) for i in photo.inscriptions] == [("Our front door", PRIVATE)]
