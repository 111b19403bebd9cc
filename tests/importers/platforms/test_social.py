import io
import json
import tarfile

import pytest

from privaudit.model.errors import InputError
from privaudit.model.records import FieldKind, KnownPlace, Person, PostKind, Relation
from tests.importers.platforms import exports
from tests.importers.platforms.exports import DOOR, EVERYONE, NOON, checkin, toot
from tests.support import read_account


def audiences(account):
    return [post.visibility.audience for post in account.posts]


def texts(account):
    return [post.text for post in account.posts]


def reasons(account):
    return [unread.reason for unread in account.unread]


def test_swarm(read):
    account = read(exports.swarm())
    post = account.posts[0]
    assert (post.time, post.utc_offset, post.text) == (NOON, 3600, "Tea")
    assert post.tagged == (Person("Ben Roe", id="900"),)
    assert audiences(account) == ["contacts", "public"]
    assert account.known_places == (KnownPlace("home", 53.8, -1.5),)
    assert (len(account.tracks[0].times), account.tracks[0].visibility.audience) == (2, "private")


@pytest.mark.parametrize(
    "wrap",
    [
        lambda item: item,
        lambda item: [item],
        lambda item: [{"response": {"checkins": {"items": [item]}}}],
    ],
)
def test_swarm_wrappers(read, wrap):
    assert audiences(read({"checkins.json": wrap(checkin("a1", private=True))})) == ["private"]


def test_a_check_in_added_from_home_shows_only_the_venue(read):
    items = [checkin("a1"), checkin("a2"), checkin("a3", lat=53.7), checkin("a4", lat=None)]
    account = read({"checkins1.json": {"items": items}})
    assert [post.place.lat for post in account.posts] == [DOOR[0]] * 4
    assert account.tracks[0].lats.tolist() == [53.7]


def test_a_garbled_position_is_listed_and_keeps_its_check_in(read):
    account = read({"checkins1 (2).json": {"items": [checkin("a1", lat="n/a")]}})
    assert (len(account.posts), reasons(account)) == (1, ["1 of 1 records not understood"])


def test_linkedin(read):
    account = read(exports.linkedin())
    assert texts(account) == ["one\n\ntwo", "#Tea", 'Say "hi", then "go"']
    assert audiences(account) == ["public", "contacts", "public"]
    assert account.posts[0].url == "https://www.linkedin.com/feed/update/urn:li:share:71"
    assert account.values(FieldKind.NAME) == ["Ada Quill"]
    assert account.values(FieldKind.BIRTHDAY) == ["--04-02"]
    links = ["https://ada.example", "quill.example", "https://twitter.com/quill"]
    assert account.values(FieldKind.LINK) == links
    assert [(c.person, c.employer) for c in account.contacts] == [
        (Person("Ben Roe", "benr"), "Acme")
    ]


@pytest.mark.parametrize(("column", "cell"), [("", ""), ("URL,", "https://linkedin.com/in/b,")])
def test_linkedin_connections_with_and_without_the_url(read, column, cell):
    header = f"First Name,Last Name,{column}Email Address,Company,Position,Connected On\n"
    (contact,) = read({"Connections.csv": f"{header}Ben,Roe,{cell},Acme,Cook,12 Mar 2024"}).contacts
    assert (contact.person.name, contact.employer, contact.time) == ("Ben Roe", "Acme", NOON)


def test_linkedin_invitations_give_the_owners_handle(read):
    table = (
        "From,To,Direction,inviterProfileUrl,inviteeProfileUrl\n"
        "Ben,Ada,INCOMING,https://linkedin.com/in/benr,https://linkedin.com/in/ada-q\n"
    )
    account = read({"Invitations.csv": table})
    assert account.values(FieldKind.USERNAME) == ["ada-q"]
    assert account.contacts[0].relation is Relation.REQUEST_RECEIVED


def test_mastodon_audiences(read):
    followers = ["https://ex.example/users/heron/followers"]
    boost = {**toot(5, "as:Public"), "type": "Announce", "object": "https://b.example/1"}
    toots = [toot(1, [EVERYONE]), toot(2, followers, [EVERYONE]), toot(3, followers), toot(4, [])]
    files = exports.mastodon(toots=[*toots, boost])
    assert audiences(read(files)) == ["public", "public", "public", "private", "public"]
    files["actor.json"]["manuallyApprovesFollowers"] = True
    account = read(files)
    assert audiences(account) == ["public", "public", "contacts", "private", "public"]
    assert account.posts[-1].kind is PostKind.REPOST
    assert account.values(FieldKind.LINK) == ["https://ada.example"]


def test_mastodon_text_people_and_pictures(read):
    note = toot(
        1,
        [EVERYONE],
        content='<p><a class="u-url mention" href="https://ex.example/@ben">@<span>ben</span></a>'
        '<br />see</p><p><a href="https://a.example/x"><span>https://a.</span>example/x</a></p>',
        tag=[{"type": "Mention", "name": "@ben", "href": "https://ex.example/users/ben"}],
        attachment=[{"url": "/store/media_attachments/files/1/a.jpg", "mediaType": "image/jpeg"}],
    )
    account = read(exports.mastodon(toots=[note]) | {"media_attachments/files/1/a.jpg": b"x"})
    (post,) = account.posts
    assert (post.text, post.links) == ("@ben\nsee\nhttps://a.example/x", ("https://a.example/x",))
    assert post.mentioned == (Person(handle="ben@ex.example"),)
    assert account.photos[0].member == "media_attachments/files/1/a.jpg"


def test_a_mastodon_tar_from_2018(tmp_path):
    files = exports.mastodon(toots=[toot(1, [EVERYONE], conversation=None, tag=None, summary=None)])
    with tarfile.open(tmp_path / "archive.tar.gz", "w:gz") as archive:
        for name, content in files.items():
            entry, data = tarfile.TarInfo(name), json.dumps(content).encode()
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    account = read_account(tmp_path / "archive.tar.gz")
    assert (texts(account), account.unread) == (["Tea"], ())


def test_bluesky(read):
    account = read(exports.bluesky())
    (post,) = account.posts
    assert (post.time, post.utc_offset, post.text) == (NOON, -25200, "Thé @ben.example\nA cup")
    assert post.mentioned == (Person(handle="ben.example", id="did:plc:ben"),)
    assert (post.links, len(post.photos)) == (("https://tea.example",), 1)
    assert account.contacts[0].visibility.audience == "public"


def test_bluesky_lists_missing_blocks_and_other_apps(read):
    records = {**exports.SKY_RECORDS, "app.example.checkin/a": {"lat": "1"}}
    account = read({"repo.car": exports.car(records, lost=["app.bsky.feed.post/3juazqoaaaa2y"])})
    assert reasons(account) == ["1 part missing; download it again", "1 record of other apps"]


def test_reddit(read):
    account = read(exports.reddit())
    post, comment = account.posts
    assert (post.text, post.links, post.url) == (
        "My title",
        (),
        "https://www.reddit.com/comments/17abc",
    )
    assert (comment.text, comment.mentioned) == ("Mine, u/benr", (Person(handle="benr"),))
    assert [holding.count for holding in account.holdings] == [1]


@pytest.mark.parametrize(("private", "widest"), [("Disabled", "public"), ("Enabled", "contacts")])
def test_tiktok_posts_are_not_the_watch_history(read, private, widest):
    account = read(exports.tiktok(private=private))
    assert audiences(account) == [widest, "contacts", "private"]
    assert (account.posts[0].place, account.values(FieldKind.PHONE)) == (None, [])


def test_tiktok_sections_of_2026(read):
    fans = [{"Date": "2026-01-01 00:00:00", "UserName": "b"}]
    comments = [{"date": "2026-01-01 00:00:00", "comment": "hi"}]
    content = {
        "Profile And Settings": {"Follower": {"FansList": fans}},
        "Comment": {"Comments": {"CommentsList": comments}},
        "Post": {"Posts": {"VideoList": None}},
    }
    account = read({"user_data.json": content})
    assert (texts(account), len(account.contacts), account.unread) == (["hi"], 1, ())


@pytest.mark.parametrize(
    "section", [{"Creations": {"VideoList": [{}]}}, {"Posts": {"ClipList": [{}]}}]
)
def test_tiktok_posts_under_unknown_names_are_listed(read, section):
    content = exports.tiktok()["user_data_tiktok.json"] | {"Post": section}
    assert "not known" in reasons(read({"user_data_tiktok.json": content}))[0]


def test_tiktok_as_text_asks_for_json(read):
    with pytest.raises(InputError, match="choose JSON"):
        read({"Posts/Posts.txt": "", "Your Activity/Login History.txt": ""})


def test_snapchat(read):
    account = read(exports.snapchat() | {"memories/2024-03-12_ab-main.jpg": b"x"})
    assert [photo.place and photo.place.lat for photo in account.photos] == [DOOR[0], None]
    assert sum(bool(photo.member) for photo in account.photos) == 1
    assert account.tracks[0].lats.tolist() == [53.7, 53.8]
    assert account.known_places == (KnownPlace("home", 53.839, -1.498),)
    assert [contact.relation for contact in account.contacts] == [Relation.FRIEND, Relation.BLOCKED]
    records = (*account.photos, *account.tracks, *account.contacts)
    assert {record.visibility.audience for record in records} == {"private"}


def test_snapchat_without_json_asks_for_it(read):
    pages = {"html/account.html": "<html></html>", "memories/x-main.jpg": b"x"}
    with pytest.raises(InputError, match="Export JSON files"):
        read(pages, "mydata~1.zip")
    account = read(pages | {"json/account.json": exports.snapchat()["json/account.json"]})
    assert reasons(account)[:1] == ["missing; request Memories with JSON files"]


def test_yelp(read):
    account = read(exports.yelp())
    assert texts(account) == ["Tea & cake\nGood", "Cold"]
    assert audiences(account) == ["public", "private"]
    assert account.posts[0].place.name == "Café Zed"
    assert account.values(FieldKind.NAME) == ["Ada Q", "Ada Quill"]


def test_yelp_lists_what_it_does_not_know(read):
    more = {
        "check_in.csv": "Date;Business Name;Latitude;Longitude;Mood\n"
        "2024-03-01;Zed;53,8;-1,5;a@b.org\n",
        "tips.json": [{"date": "2024-03-02", "business_name": "Zed", "text": "Go early"}],
        "saved_location.html": exports.yelp_page(("Label",), ("9 Tansy Road",)),
    }
    account = read(exports.yelp() | more)
    assert (account.posts[0].place.lat, account.posts[1].text) == (53.8, "Go early")
    assert reasons(account) == [
        "column 5 has a name that is not known, and holds contact details",
        "a file of an unknown kind that holds contact details",
    ]


def test_a_damaged_bluesky_block_never_reaches_the_decoder(read):
    ((name, content),) = exports.bluesky().items()
    # In place of a short text, a list that claims four billion items.
    damaged = content.replace(b"\x64text", b"\x9a\xff\xff\xff\xff", 1)
    assert reasons(read({name: damaged})) == ["cut short or damaged; download it again"]
