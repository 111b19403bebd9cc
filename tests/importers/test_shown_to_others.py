"""The less usual files that other people can see."""

import pytest

from privaudit.model.records import FieldKind, PostKind
from tests.importers.common.meta import builders as meta
from tests.importers.google.builders import sidecar
from tests.importers.platforms import exports
from tests.support import geotagged_photo, read_account, write_folder

SECRET = "Ring the top bell at 9 Tansy Road"
ACTIVITY = "your_facebook_activity/"
FACEBOOK = {ACTIVITY + "posts/your_posts_1.json": [meta.facebook_post("Ring the top bell")]}
INSTAGRAM = {"your_instagram_activity/media/posts_1.json": [{"media": [meta.media()]}]}
LABELLED = [meta.labelled(meta.value("Tekst", SECRET))]
EVENT = {"name": SECRET, "start_timestamp": meta.T + 9000}


@pytest.mark.parametrize(
    ("export", "name", "content"),
    [
        (FACEBOOK, ACTIVITY + "reels/your_reels.json", {"v2": [meta.facebook_post(SECRET)]}),
        (FACEBOOK, ACTIVITY + "comments_and_reactions/your_comment_edits.json", LABELLED),
        (FACEBOOK, ACTIVITY + "your_places/places_you've_created.json", LABELLED),
        (FACEBOOK, ACTIVITY + "events/your_events.json", {"your_events_v2": [EVENT]}),
        (FACEBOOK, ACTIVITY + "events/your_event_responses.json", {"v2": {"joined": [EVENT]}}),
        (
            INSTAGRAM,
            "your_instagram_activity/comments/hype.json",
            {"comments_story_comments": [meta.string_map({"Comment": SECRET})]},
        ),
        (exports.linkedin(), "Articles/a.html", f"<html><body><h1>Hi</h1>{SECRET}</body></html>"),
        (exports.linkedin(), "Recommendations_Given.csv", f"Text,Status\n{SECRET},VISIBLE"),
        (exports.strava(), "media.csv", f"Media Filename,Media Caption\nmedia/a.jpg,{SECRET}"),
    ],
)
def test_its_text_is_a_public_post(tmp_path, export, name, content):
    account = meta.read(tmp_path, export | {name: content})
    shown = [post.visibility.audience for post in account.posts if SECRET in post.text]
    assert (shown, account.unread) == (["public"], ())


def test_an_earlier_version_joins_its_post_and_keeps_the_id(tmp_path):
    (before,) = meta.read(tmp_path, FACEBOOK).posts
    edits = {ACTIVITY + "posts/edits_you_made_to_posts.json": LABELLED}
    (post,) = meta.read(tmp_path, FACEBOOK | edits).posts
    assert (post.id, post.text) == (before.id, f"Ring the top bell\n{SECRET}")


def test_groups_and_jobs(tmp_path):
    comment = {"timestamp": meta.T, "data": [{"comment": {"comment": "Hi", "group": "Runners"}}]}
    joined = {"title": "Ana became a member of Bakers.", "data": [{"name": "Bakers"}]}
    work = {"work_experiences": [{"employer": "Acme", "title": "Nurse"}]}
    files = {
        ACTIVITY + "groups/your_comments_in_groups.json": {"group_comments_v2": [comment]},
        ACTIVITY + "groups/your_group_membership_activity.json": {"groups_joined_v2": [joined]},
        "profile_information/profile_information.json": {"profile_v2": work},
    }
    account = meta.read(tmp_path, files)
    assert meta.of_kind(account, PostKind.COMMENT)[0].community == "Runners"
    assert account.values(FieldKind.COMMUNITY) + account.values(FieldKind.JOB) == [
        "Bakers",
        "Nurse",
    ]


def test_reddit_gives_bare_ids_and_keeps_subscriptions_private(tmp_path):
    files = exports.reddit() | {"subscribed_subreddits.csv": "subreddit\nknitting\n"}
    account = meta.read(tmp_path, files)
    assert all(post.id[3:] == post.native_id and post.community for post in account.posts)
    (joined,) = (field for field in account.profile if field.kind is FieldKind.COMMUNITY)
    assert (joined.value, joined.visibility.audience) == ("knitting", "private")


def test_tiktoks_links_and_unknown_sections(tmp_path):
    content = {
        "Profile": {"Info": {"ProfileMap": {"userName": "moth", "youtubeLink": "@ada"}}},
        "Post": {"Posts": {"VideoList": []}, "Story": {"Text": SECRET}},
        "Your Activity": {"Searches": {"SearchList": [{"SearchTerm": SECRET}]}},
    }
    account = meta.read(tmp_path, {"user_data_tiktok.json": content})
    assert account.values(FieldKind.LINK) == ["https://www.youtube.com/@ada"]
    assert [unread.audience for unread in account.unread] == ["public"]


@pytest.mark.parametrize(
    ("section", "rows", "days_off"),
    [
        ("Top Locations Per Six-Day Period", [{"2024-03-12": ["lat 48.208, long 16.373"]}], 6),
        (
            "Locations You Have Visited",
            [{"Time": "2024/03/12 12:00:00", "At": "48.208, 16.373"}],
            0,
        ),
    ],
)
def test_snapchats_summaries_are_private_visits(tmp_path, section, rows, days_off):
    files = exports.snapchat() | {"json/location_history.json": {section: rows}}
    (post,) = meta.read(tmp_path, files).posts
    assert (meta.position_of(post), post.visibility.audience) == ((48.208, 16.373), "private")
    assert (post.time, post.time_slack) == (exports.NOON, days_off * 86_400)


def test_stravas_saved_routes_and_segments_are_undated_and_public(tmp_path):
    header = "Segment Name,Activity ID,Starting Latitude,Starting Longitude,Ending Latitude"
    more = {
        "routes/1.gpx": '<gpx><trk><trkpt lat="48.2" lon="16.3"/></trk></gpx>',
        "routes.csv": "Route Name,Route Filename\nCanal,routes/1.gpx\n",
        "segments.csv": f"{header},Ending Longitude\nHill,5,48.3,16.4,48.3,16.4\n",
    }
    account = meta.read(tmp_path, exports.strava() | more)
    undated = {(meta.position_of(p), p.visibility.audience) for p in account.posts if not p.time}
    assert undated == {((48.2, 16.3), "public"), ((48.3, 16.4), "public")}
    assert [post.text for post in account.posts if not post.time] == ["Hill", "Canal"]


@pytest.mark.parametrize(("folder", "audience"), [("Trip", "public"), ("Google Photos", "private")])
def test_photos_with_sidecars_are_private_only_in_a_library(tmp_path, folder, audience):
    geotagged_photo(tmp_path / folder / "a.jpg")
    files = {"a.jpg.json": sidecar(description=SECRET)}
    (photo,) = read_account(write_folder(tmp_path / folder, files)).photos
    (caption,) = photo.inscriptions
    assert photo.place.visibility.audience == caption.visibility.audience == audience


@pytest.mark.parametrize(
    "table",
    [
        "Created At,GPSLatitude,GPSLongitude,Caption\n2024-03-12 12:00:00Z,48.25,-16.5,Tea",
        'posted,coordinates,body\n1710244800,"48.25, -16.5",Tea',
        "Datum;Breite;Länge;Text\n12.03.2024 12:00;48,25;-16,5;Tea",
        "when,WKT,title\n2024-03-12T12:00:00Z,POINT (-16.5 48.25),Tea",
        "DateTimeOriginal,GPSLatitude,GPSLongitude,GPSLongitudeRef,Description\n"
        "2024:03:12 12:00:00,48 deg 15' 0.00\" N,16.5,West,Tea",
    ],
)
def test_the_usual_names_of_csv_columns(tmp_path, table):
    account = meta.read(tmp_path, {"a.csv": table})
    (post,) = account.posts
    assert (post.time, meta.position_of(post), post.text) == (exports.NOON, (48.25, -16.5), "Tea")
    assert not account.unread


def test_a_position_that_a_spreadsheet_marks_as_absent(tmp_path):
    account = meta.read(
        tmp_path, {"a.csv": "date,lat,lon\n2024-03-12,N/A,#N/A\n2024-03-13,NaN,nan"}
    )
    assert ([post.place for post in account.posts], account.unread) == ([None, None], ())


def test_a_location_column_may_name_a_place(tmp_path):
    (post,) = meta.read(tmp_path, {"a.csv": "date,location\n2024-03-12,Pier 39"}).posts
    assert (post.place.name, post.place.lat) == ("Pier 39", None)
