from datetime import UTC, timedelta, timezone

import pytest

from benchmarks.samples import life
from benchmarks.samples.meta_html import (
    card,
    facebook_date,
    facebook_post,
    header,
    instagram_date,
    page,
    picture,
    table,
)
from privaudit.importers.common.meta import page as meta_page
from privaudit.model.errors import LimitError
from privaudit.model.levels import Audience, Observer
from privaudit.model.records import FieldKind, PostKind
from tests.importers.common.meta.builders import (
    LEEDS,
    T,
    faults,
    has_notice,
    holdings,
    position_of,
    read,
)
from tests.support import read_account, write_folder

Y = "your_facebook_activity/"
POSTS = f"{Y}posts/your_posts__check_ins__photos_and_videos_1.html"
ZONE = "logged_information/location/timezone.html"
INSTAGRAM = "your_instagram_activity/media/posts_1.html"
TOP = header(life.ZONE)
DATE = facebook_date(T)
JULY = 1_720_000_020
HOUR = 3600


def reasons(account):
    return [unread.reason.removesuffix("; request the export as JSON") for unread in account.unread]


def only_post(tmp_path, markup, top=TOP, **files):
    account = read(tmp_path, {POSTS: page([markup], top), **files})
    assert account.unread == ()
    (post,) = account.posts
    return post


def zone_page(name):
    return {ZONE: page([card(card(table({"Timezone": name})))])}


@pytest.mark.parametrize(
    ("top", "files", "error", "slack"),
    [
        (TOP, zone_page("Europe/London"), 0, 0),
        ("", zone_page("Europe/London"), 0, 0),
        (TOP, {}, HOUR, HOUR),
        (TOP, zone_page("Asia/Tokyo"), HOUR, HOUR),
        ("", {"index.html": "<div>Generated on 27 June 2019 at 12:55 UTC+01:00</div>"}, 0, HOUR),
        ("", {}, HOUR, 14 * HOUR),
    ],
)
def test_facebooks_time_carries_what_is_unknown(tmp_path, top, files, error, slack):
    post = only_post(tmp_path, facebook_post("Hi", facebook_date(JULY)), top, **files)
    assert (post.time - JULY, post.time_slack) == (error, slack)


@pytest.mark.parametrize("top", ["", header(timezone(timedelta(hours=5, minutes=30)))])
def test_the_wall_clock_survives_an_uncertain_zone(tmp_path, top):
    post = only_post(tmp_path, facebook_post("Hi", "Jul 03, 2024 11:30:00 pm"), top)
    assert (post.time + post.utc_offset) % 86_400 == 23.5 * HOUR


def test_the_hour_that_repeats_in_autumn(tmp_path):
    markup = facebook_post("Hi", "Oct 29, 2023 1:30:00 am")
    assert only_post(tmp_path, markup, **zone_page("Europe/London")).time_slack == HOUR


@pytest.mark.parametrize(
    ("top", "slack"),
    [("", 60), (header(UTC), 60), (header(timezone(timedelta(hours=-7))), HOUR)],
)
def test_instagram_is_eight_hours_behind(tmp_path, top, slack):
    markup = card(picture("a.jpg", {}), "Hi", instagram_date(JULY))
    account = read(tmp_path, {INSTAGRAM: page([markup], top)})
    assert {(r.time, r.time_slack) for r in account.posts + account.photos} == {(JULY, slack)}


@pytest.mark.parametrize(
    "date",
    [
        "Nov 04, 2023 10:13:00 pm",
        "nov 04, 2023 10:13:00pm",
        "Nov 4, 2023, 10:13\N{NARROW NO-BREAK SPACE}PM",
        "4 Nov 2023, 22:13",
        "04.11.2023, 22:13",
        "11 月 04, 2023 10:13:00 下午",
        "2023/11/04 22:13",
    ],
)
def test_date_spellings(tmp_path, date):
    assert only_post(tmp_path, facebook_post("Hi", date)).time == 1_699_135_980


@pytest.mark.parametrize(
    "date", ["lis 04, 2023 10:13:00", "marras 04, 2023 10:13:00 ip.", "04/11/2023 22:13"]
)
def test_a_date_is_never_guessed(tmp_path, date):
    account = read(tmp_path, {POSTS: page([facebook_post("Hi", date)], TOP)})
    assert [(post.text, post.time) for post in account.posts] == [("Hi", None)]
    assert reasons(account) == ["1 date in an unknown form or language"]


@pytest.mark.parametrize(
    "lines",
    [
        "<div>Place: Uno (old) (53.8, -1.55)</div><div>Address: 1 High St</div>",
        "<div>Ort: Uno (old) (53,8, -1,55)</div><div>Adresse: 1 High St</div>",
        "<div>地標：Uno (old) （53.8，-1.55）</div><div>地址：1 High St</div>",
    ],
)
def test_a_place_in_any_language(tmp_path, lines):
    post = only_post(tmp_path, facebook_post("A & B\nC", DATE, lines, "Bo Lin, Cy and Di"))
    assert (post.place.name, post.place.address) == ("Uno (old)", "1 High St")
    assert (position_of(post), post.text) == (LEEDS, "A & B\nC")
    assert [person.name for person in post.tagged] == ["Bo Lin", "Cy", "Di"]


@pytest.mark.parametrize(
    "text", ["", "Place: Uno (53.8, -1.55)", "Party Mar 3, 2024 8:00 pm", "<b>"]
)
def test_what_was_written_stays_text(tmp_path, text):
    post = only_post(tmp_path, facebook_post(text, DATE))
    assert (post.text, post.place) == (text, None)


def test_the_layout_of_2019(tmp_path):
    def box(heading, body):
        return (
            f'<div class="pam uiBoxWhite"><div class="_2lel">{heading}</div><div class="_2let">'
            f'{body}</div><div class="_2lem">14 Nov 2023, 22:13</div></div>'
        )

    said = '<div class="_3-95"><span>Group: </span>Runners</div>Nice'
    fix = (
        "<div class='_2pin'><div><div>(53.8, -1.55)</div><div>14 Nov 2023, 21:00</div></div></div>"
    )
    comment = box("Ana commented on Bo Lin's post.", f'<div class="_2pin"><div>{said}</div></div>')
    files = {
        "groups/your_posts_and_comments_in_groups.html": page([comment], TOP),
        "location/location_history.html": page([box("Ana was in Leeds", fix)], TOP),
    }
    account = read(tmp_path, files)
    (post,) = account.posts
    assert (post.kind, post.text, post.mentioned[0].name) == (PostKind.COMMENT, "Nice", "Bo Lin")
    assert (post.time_slack, faults(account)) == (HOUR + 60, [])
    assert [list(track.times) for track in account.tracks] == [[1_699_995_600]]


def test_check_ins_join_their_posts_and_settings_apply(tmp_path):
    place = card(table({"Coordinates": "(53.8 , -1.55)", "Name": "Uno"}))
    rows = table({"Message": "Lunch"}) + f"<table><tr><td>Place tags<div>{place}</div></td></table>"
    settings = card(table({"Who can see your friends list?": "Only me"}))
    files = {
        POSTS: page([facebook_post("Lunch", DATE)], TOP),
        f"{Y}posts/check-ins.html": page([card(card(rows), date=DATE)], TOP),
        "preferences/preferences/privacy_settings.html": page([card(settings)], TOP),
        "connections/friends/your_friends.html": page([card("", "Bo Lin", DATE)], TOP),
    }
    account = read(tmp_path, files)
    assert [(post.place.name, position_of(post)) for post in account.posts] == [("Uno", LEEDS)]
    assert [c.visibility.audience for c in account.contacts] == [Audience.PRIVATE]


def test_an_albums_camera_details_are_private(tmp_path):
    rows = {"Latitude": 53.8, "Longitude": -1.55, "Upload IP address": "192.0.2.1"}
    album = page([card(picture("a.jpg", rows), date=DATE)], TOP)
    album = album.replace(b"Export", b"Profile pictures")
    account = read(tmp_path, {f"{Y}posts/album/0.html": album})
    assert [(position_of(photo), photo.is_profile) for photo in account.photos] == [(LEEDS, True)]
    assert holdings(account) == {"ip_addresses": 1}
    assert account.seen_by(Observer.CONTACTS).photos[0].place is None


def test_a_profile_in_an_unknown_language_gives_what_its_shapes_tell(tmp_path):
    rows = "<tr><th>Imię</th><td>Ana</td></tr><tr><th>E-maile</th><td>ana@example.org</td></tr>"
    rows += "<tr><th>Profil</th><td>https://www.facebook.com/ana.roy</td></tr>"
    profile = page([card(f"<table>{rows}</table>")])
    account = read(tmp_path, {"profile_information/profile_information.html": profile})
    assert (account.key, account.values(FieldKind.EMAIL)) == ("ana.roy", ["ana@example.org"])
    assert reasons(account)[:-1] == ["most of the profile is in an unknown language"]


def test_instagrams_tags_comments_chats_and_counts(tmp_path):
    date = instagram_date(T)
    tags = {"Tagged users": "bo (Tagged, 0.10, 0.20), cy.d (Tagged, 0.00, 0.00)"}
    chat = [card(heading="Participants: Bo, Cy and Di"), *[card("Hi", "Bo", date)] * 2]
    files = {
        INSTAGRAM: page([card(picture("a.jpg", tags) + picture("b.jpg", {}), "Hi", date)]),
        "your_instagram_activity/media/stories.html": page([card(picture("c.jpg", {}), "", date)]),
        "your_instagram_activity/comments/post_comments_1.html": page(
            [card(table({"Kommentar": "Nice", "Medieninhaber": "di", "Zeit": date}))]
        ),
        "your_instagram_activity/messages/inbox/trip_1/message_1.html": page(chat),
        "connections/contacts/synced_contacts.html": page([card(table({"Name": "Bo"}))] * 3),
    }
    account = read(tmp_path, files)
    by_kind = {post.kind: post for post in account.posts}
    assert (len(by_kind), len(by_kind[PostKind.POST].photos), account.unread) == (3, 2, ())
    assert [person.handle for person in by_kind[PostKind.POST].tagged] == ["bo", "cy.d"]
    assert by_kind[PostKind.COMMENT].mentioned[0].handle == "di"
    assert [person.name for person in account.chats[0].people] == ["Bo", "Cy", "Di"]
    assert holdings(account) == {"messages": 2, "address_book": 3}
    assert has_notice(account, "not been confirmed")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        (POSTS, page(["<article>Hi</article>"]), "layout not recognised"),
        (POSTS, page(['<div class="_a6-g"><p>Hi</p></div>']), "1 of 1 records not understood"),
        (POSTS, page([card("<p>Hi</p>", "Ana", DATE)]), "1 record with parts in an unknown"),
        (POSTS, page([facebook_post("Hi", DATE)]).decode().encode("utf-16"), "not UTF-8 text"),
        (
            INSTAGRAM,
            page([card(picture("a.jpg", {"Enlem": 53.8012, "Boylam": -1.5512}), "", DATE)]),
            "1 record with parts in an unknown",
        ),
    ],
)
def test_what_is_not_understood_is_listed_with_advice(tmp_path, name, content, reason):
    (unread,) = read(tmp_path, {name: content}).unread
    assert unread.reason.startswith(reason)
    assert unread.reason.endswith("request the export as JSON")


def test_a_malformed_position_is_counted(tmp_path):
    account = read(tmp_path, {POSTS: page([facebook_post("", DATE, "Place: Uno (n/a, n/a)")])})
    assert (account.posts[0].place.name, reasons(account)) == ("Uno", ["1 position not understood"])


def test_a_page_with_no_records_is_not_a_fault(tmp_path):
    account = read(tmp_path, {POSTS: page([], TOP)})
    assert (account.posts, account.unread) == ((), ())


@pytest.mark.parametrize("block", [700, 1 << 18])
def test_a_page_cut_short_keeps_its_whole_records(tmp_path, monkeypatch, block):
    monkeypatch.setattr(meta_page, "_BLOCK", block)
    posts = [card(card(table({"Message": f"No. {n}"})), date=DATE) for n in range(40)]
    account = read(tmp_path, {POSTS: page(posts, TOP)[:-120]})
    assert (len(account.posts), reasons(account)) == (39, ["cut short"])


def test_deep_nesting_is_refused(tmp_path):
    with pytest.raises(LimitError, match="nested"):
        read(tmp_path, {POSTS: page([card("<div>" * 600 + "</div>" * 600)])})


def test_the_default_date_range_is_pointed_out(tmp_path):
    def notices(days):
        top = TOP + header(UTC, T - days * 86_400) + header(UTC, T)
        return read(tmp_path, {POSTS: page([facebook_post("Hi", DATE)], top)})

    assert has_notice(notices(365), "a year or less")
    assert not has_notice(notices(4000), "a year or less")


def test_a_lone_page(tmp_path):
    write_folder(tmp_path, {"your_posts_1.html": page([facebook_post("Hi", DATE)], TOP)})
    account = read_account(tmp_path / "your_posts_1.html")
    assert (account.platform, len(account.posts)) == ("facebook", 1)


@pytest.mark.parametrize(("date", "count"), [("Jul 03, 2024 11:30 pm", 2), (DATE, 1)])
def test_equal_posts_of_one_minute_stay_apart_and_a_second_export_adds_none(tmp_path, date, count):
    files = {POSTS: page([facebook_post("Happy birthday!", date)] * 2, TOP)}
    first, second = (write_folder(tmp_path / name, files) for name in "ab")
    assert len(read_account(first).posts) == count
    write_folder(first, {POSTS.replace("_1.html", "_1 (1).html"): files[POSTS]})
    assert {post.id for post in read_account(first).posts} == {
        post.id for post in read_account(second).posts
    }


@pytest.mark.parametrize(("text", "count"), [("", 2), ("Our trip", 1)])
def test_pictures_of_one_minute_are_one_post_only_under_one_caption(tmp_path, text, count):
    rows = [facebook_post(text, "Jul 03, 2024 11:30 pm", picture(f"{n}.jpg", {})) for n in "ab"]
    assert len(read(tmp_path, {POSTS: page(rows, TOP)}).posts) == count


def test_linked_accounts_on_a_page(tmp_path):
    linked = page([card(table({"Service": "Instagram", "Email": "wren@example.org"}))])
    account = read(tmp_path, {POSTS: page([], TOP), "accounts_center.html": linked})
    assert account.values(FieldKind.EMAIL) == ["wren@example.org"]
    assert has_notice(account, "linked Meta accounts")
