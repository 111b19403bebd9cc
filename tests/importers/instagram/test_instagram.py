import pytest

from privaudit.model.counts import count_records
from privaudit.model.levels import Audience, Observer
from privaudit.model.records import (
    ASSUMED_PUBLIC,
    PRIVATE,
    PUBLIC,
    FieldKind,
    Person,
    PlaceKind,
    PostKind,
    Relation,
    Visibility,
)
from tests.importers.common.meta.builders import (
    LEEDS,
    YORK,
    T,
    faults,
    follower,
    garbled,
    has_notice,
    holdings,
    labelled,
    media,
    of_kind,
    position_of,
    read,
    string_map,
    value,
)
from tests.support import read_account, read_accounts, write_folder, write_zip

Y = "your_instagram_activity/"
POSTS = f"{Y}media/posts_1.json"
PROFILE = "personal_information/personal_information/personal_information.json"
LISTS = "connections/followers_and_following/"
LOGINS = "security_and_login_information/login_and_profile_creation/"
FOLLOWERS_ONLY = Visibility(Audience.CONTACTS, account_wide=True)
POST = {"media": [media(title="Hi")]}
YEAR = 365 * 86_400


def profile(private="True", **more):
    fields = string_map({"Username": "ana", "Private Account": private, **more})
    picture = media("media/profile/202401/17900000000000009.jpg")
    return {"profile_user": [{**fields, "media_map_data": {"Profile photo": picture}}]}


@pytest.mark.parametrize(
    ("about", "content", "lists"),
    [
        ("account_information/", "content/", "followers_and_following/"),
        ("personal_information/", "content/", "followers_and_following/"),
        ("personal_information/personal_information/", f"{Y}content/", LISTS),
        ("personal_information/personal_information/", f"{Y}media/", LISTS),
    ],
)
def test_every_layout_since_2021(tmp_path, about, content, lists):
    files = {
        f"{about}personal_information.json": profile(Email="ana@example.org", Bio="Thé"),
        f"{content}posts_1.json": [{"media": [media(title=garbled("Olé @Bo. a@b.example"))]}],
        f"{lists}followers_1.json": [follower("bo")],
    }
    account = read(tmp_path, {f"wrapper/{name}": each for name, each in files.items()})
    assert (account.platform, account.key, account.unread) == ("instagram", "ana", ())
    (post,), (contact,) = account.posts, account.contacts
    assert (post.text, post.time) == ("Olé @Bo. a@b.example", T)
    assert post.mentioned == (contact.person,) == (Person(handle="bo"),)
    assert post.visibility == contact.visibility == FOLLOWERS_ONLY
    seen = account.seen_by(Observer.PUBLIC)
    assert [field.value for field in seen.profile] == ["ana", "Thé"]
    assert [(photo.is_profile, photo.visibility) for photo in seen.photos] == [(True, PUBLIC)]


def test_the_layout_until_2020(tmp_path):
    when = "2020-10-08T12:03:40+00:00"
    row = {"caption": "Hi", "taken_at": when, "location": "Cafe Uno", "path": "photos/202010/a.jpg"}
    files = {
        "profile.json": {"username": "ana", "private_account": True, "email": "a@example.org"},
        "media.json": {
            "photos": [row, {**row, "caption": "", "path": "photos/202010/b.jpg"}],
            "stories": [{"taken_at": "2018-01-01T00:00:00", "path": "stories/201801/c.jpg"}],
            "direct": [{"taken_at": when, "path": "direct/202010/d.jpg"}],
        },
        "connections.json": {"followers": {"bo": when}, "close_friends": {"cy": when}},
        "comments.json": {"media_comments": [[when, "Nice", "bo"]]},
        "messages.json": [{"participants": ["ana", "bo", "cy"], "conversation": [{}, {}]}],
    }
    account = read(tmp_path, files)
    (post,), (story,) = of_kind(account, PostKind.POST), of_kind(account, PostKind.STORY)
    assert (post.time, len(post.photos), post.place.name) == (1602158620, 2, "Cafe Uno")
    assert (post.visibility, story.time_slack, account.unread) == (FOLLOWERS_ONLY, 8 * 3600, ())
    assert of_kind(account, PostKind.COMMENT)[0].mentioned == (Person(handle="bo"),)
    assert [c.relation for c in account.contacts] == [Relation.FOLLOWER, Relation.CLOSE_FRIEND]
    assert (len(account.photos), len(account.seen_by(Observer.CONTACTS).photos)) == (4, 3)
    assert (len(account.chats[0].people), holdings(account)) == (2, {"messages": 2})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("media.json", {"photos": [{"taken_at": "2020-10-08T12:03:40+00:00", "path": "a.jpg"}]}),
        ("content/posts_1.json", [POST]),
        (f"{Y}content/posts_1.json", [POST]),
        (POSTS, [POST]),
        ("posts_1.json", POST),
        (POSTS, {"media": [media("media/posts/202301/abc_123")]}),
        (POSTS, {"media": [{"creation_timestamp": T}]}),
    ],
)
def test_one_post_wherever_and_however_it_is_listed(tmp_path, name, content):
    counts = count_records(read(tmp_path, {name: content}))
    assert (counts["posts"], counts["photos"]) == (1, 1)


@pytest.mark.parametrize(
    ("fields", "visibility"),
    [
        ({"Private Account": "False"}, Visibility(Audience.PUBLIC, account_wide=True)),
        ({"Privates Konto": "True"}, FOLLOWERS_ONLY),
        ({"Compte privé": "Vrai"}, FOLLOWERS_ONLY),
        ({"Phone Confirmed": "True", "Yksityinen tili": "True"}, ASSUMED_PUBLIC),
    ],
)
def test_the_switch(tmp_path, fields, visibility):
    about = {"profile_user": [string_map({"Nombre de usuario": "ana", **fields})]}
    account = read(tmp_path, {PROFILE: about, POSTS: POST})
    assert (account.key, account.posts[0].visibility) == ("ana", visibility)
    assert has_notice(account, "could not tell") == visibility.assumed


def test_an_unknown_language_is_listed_and_the_zip_names_the_user(tmp_path):
    about = {"profile_user": [string_map({"Käyttäjänimi": "ana", "Posti": "a@example.org"})]}
    path = write_zip(tmp_path / "instagram-ana-2025-02-14-AbCd1234.zip", {PROFILE: about})
    account = read_account(path)
    assert {field.value for field in account.profile} == {"ana", "a@example.org"}
    assert [unread.member for unread in faults(account)] == [PROFILE]


def test_audiences_on_a_private_account(tmp_path):
    comments = [
        string_map({"Kommentar": "Mine", "Medieninhaber": "ana", "Zeit": T + 2}),
        string_map({"Comment": "Theirs", "Time": T + 3}),
    ]
    files = {
        PROFILE: profile(),
        f"{Y}media/stories.json": {"ig_stories": [media("a.jpg")]},
        f"{Y}media/archived_posts.json": {
            "ig_archived_post_media": [{"media": [media(time=T + 1)]}]
        },
        f"{Y}comments/post_comments_1.json": comments,
    }
    assert [post.visibility for post in read(tmp_path, files).posts] == [
        Visibility(Audience.CONTACTS, assumed=True, account_wide=True),
        PRIVATE,
        FOLLOWERS_ONLY,
        Visibility(Audience.PUBLIC, assumed=True),
    ]


def test_a_position_is_counted_once_and_never_stated(tmp_path):
    positions = [(0, 0), LEEDS, LEEDS, YORK, YORK]
    carousel = {"media": [media(f"{n}.jpg", position=each) for n, each in enumerate(positions)]}
    account = read(tmp_path, {PROFILE: profile(), POSTS: carousel})
    (post,) = account.posts
    assert (position_of(post), post.place.kind) == (LEEDS, PlaceKind.UNEXPLAINED)
    assert post.place.visibility == Visibility(Audience.CONTACTS, assumed=True, account_wide=True)
    assert [position_of(photo) for photo in account.photos if photo.place] == [YORK]
    assert has_notice(account, "holds positions")
    assert not has_notice(read(tmp_path, {POSTS: POST}), "holds positions")


def test_the_2026_posts_file_merges_with_the_older_one(tmp_path):
    point = [value("Latitude", "53.8"), value("Longitude", "-1.55")]
    again = labelled({"label": "Media", "media": [media()]}, *point, time=T + 3)
    nested = {"title": "", "dict": [{"label": "Media", "media": [media("b.jpg")]}]}
    venue = {"title": "Place", "dict": [{"dict": [value("Name", "Cafe Uno"), *point]}]}
    other = labelled(value("Légende", "Thé"), nested, venue, time=T + 9)
    files = {POSTS: POST, f"{Y}media/posts.json": [again, other]}
    first, second = read(tmp_path, files).posts
    assert (first.text, position_of(first), first.place.kind) == (
        "Hi",
        LEEDS,
        PlaceKind.UNEXPLAINED,
    )
    assert (second.text, len(second.photos), second.place.kind) == ("Thé", 1, PlaceKind.VENUE)


def test_threads_and_statistics_are_not_mixed_in(tmp_path):
    files = {
        POSTS: POST,
        f"{Y}threads/following.json": {"text_post_app_text_post_app_following": [follower("bo")]},
        f"{Y}threads/threads_and_replies.json": {"text_post_app_text_posts": [POST]},
        "logged_information/past_instagram_insights/posts.json": {"organic": [string_map({})]},
    }
    accounts = {each.platform: each for each in read_accounts(write_folder(tmp_path, files))}
    found = {name: (len(a.posts), len(a.contacts), a.unread) for name, a in accounts.items()}
    assert found == {"instagram": (1, 0, ()), "threads": (1, 1, ())}


@pytest.mark.parametrize(
    "content",
    [
        [{"string_list_data": [{"value": "bo", "timestamp": T}]}],
        follower("bo"),
        {"relationships_followers": [follower("bo")]},
        [{"title": "bo", "string_list_data": [{"timestamp": T}]}],
        [{"string_list_data": [{"href": "https://www.instagram.com/_u/bo", "timestamp": T}]}],
        [labelled(value("Username", "bo"))],
    ],
)
def test_every_form_of_follower(tmp_path, content):
    (contact,) = read(tmp_path, {f"{LISTS}followers_1.json": content}).contacts
    assert (contact.person.handle, contact.time) == ("bo", T)


@pytest.mark.parametrize(
    ("name", "relation"),
    [
        ("followers_1", Relation.FOLLOWER),
        ("following", Relation.FOLLOWING),
        ("close_friends", Relation.CLOSE_FRIEND),
        ("pending_follow_requests", Relation.REQUEST_SENT),
        ("follow_requests_you've_received", Relation.REQUEST_RECEIVED),
        ("recently_unfollowed_accounts", Relation.REMOVED),
        ("blocked_profiles", Relation.BLOCKED),
    ],
)
def test_relations_of_lone_lists(tmp_path, name, relation):
    (contact,) = read(tmp_path, {f"{name}.json": [follower("bo")]}).contacts
    is_shown = relation in (Relation.FOLLOWER, Relation.FOLLOWING)
    assert (contact.relation, contact.visibility) == (
        relation,
        ASSUMED_PUBLIC if is_shown else PRIVATE,
    )


def test_former_names_and_private_records(tmp_path):
    changes = [
        string_map({"Changed": "Username", "Previous Value": old, "New Value": "x"})
        for old in ("ana_old", "ana")
    ]
    fix = {"Imprecise Latitude": "53", "Imprecise Longitude": "-1", "GPS Time Uploaded": T}
    fix |= {"Precise Latitude": "53.8", "Precise Longitude": "-1.55"}
    files = {
        PROFILE: profile(**{"Date of birth": "1919-01-01", "Phone Number": "+15550100"}),
        "personal_information/personal_information/profile_changes.json": {"changes": changes},
        f"{LOGINS}signup_details.json": [string_map({"Username": "a1", "IP Address": "192.0.2.1"})],
        f"{LOGINS}last_known_location.json": {"history": [string_map(fix)]},
        f"{LOGINS}profile_privacy_changes.json": {"history": [string_map({"Time": T})]},
        "connections/contacts/synced_contacts.json": {"contacts": [string_map({})] * 2},
    }
    account = read(tmp_path, files)
    assert account.values(FieldKind.FORMER_USERNAME) == ["ana_old", "a1"]
    assert (account.values(FieldKind.BIRTHDAY), list(account.tracks[0].lats)) == ([], [53.8])
    assert holdings(account) == {"phone_numbers": 1, "ip_addresses": 1, "address_book": 2}
    assert has_notice(account, "not always been private")


@pytest.mark.parametrize(
    ("joined", "first", "is_partial"),
    [(T - 8 * YEAR, T - YEAR, True), (T - 8 * YEAR, T - 5 * YEAR, False), (T - YEAR, T - 9, False)],
)
def test_followers_from_one_year_only(tmp_path, joined, first, is_partial):
    files = {
        f"{LOGINS}signup_details.json": {"info": [string_map({"Time": joined})]},
        f"{LISTS}followers_1.json": [follower("bo", first), follower("cy")],
    }
    assert has_notice(read(tmp_path, files), "may be partial") == is_partial


@pytest.mark.parametrize(("name", "seen"), [("archived_posts", 0), ("posts_1", 1)])
def test_a_second_listing_does_not_make_an_archived_post_public(tmp_path, name, seen):
    again = labelled({"label": "Media", "media": [media(), media("b.jpg")]})
    account = read(tmp_path, {f"{Y}media/{name}.json": [POST], f"{Y}media/posts.json": again})
    public = account.seen_by(Observer.PUBLIC)
    assert (len(account.posts), len(public.posts), len(public.photos)) == (1, seen, 2 * seen)
