"""The account for friends and family, as a Facebook export."""

from collections.abc import Iterator
from typing import Any

from benchmarks.samples import life
from benchmarks.samples.life import Moment
from benchmarks.samples.meta import garbled_json, media_item
from benchmarks.samples.pictures import snapshot

_ACTIVITY = "your_facebook_activity"
_FIRST_FRIENDSHIP = 1_400_000_000


def uri(moment: Moment) -> str:
    return f"{_ACTIVITY}/posts/media/Mobileuploads/{moment.time}.jpg"


def friendships() -> list[tuple[str, int]]:
    return [(name, _FIRST_FRIENDSHIP + 5_000_000 * n) for n, name in enumerate(life.FRIENDS)]


def files(moments: list[Moment]) -> Iterator[tuple[str, bytes]]:
    posts = [moment for moment in moments if moment.platform == "facebook"]
    last = life.at(life.LAST_DAY, 23)
    documents = {
        "personal_information/profile_information/profile_information.json": _profile(),
        f"{_ACTIVITY}/posts/your_posts__check_ins__photos_and_videos_1.json": [*map(_post, posts)],
        "connections/friends/your_friends.json": {
            "friends_v2": [{"name": name, "timestamp": time} for name, time in friendships()]
        },
        "logged_information/location/last_location.json": {
            "last_location_v2": {"time": last, "coordinate": _coordinate(life.HOME)}
        },
        "security_and_login_information/ip_address_activity.json": {
            "used_ip_address_v2": [{"ip": life.IP_ADDRESS, "action": "Login", "timestamp": last}]
        },
    }
    yield from ((name, garbled_json(document)) for name, document in documents.items())
    yield from ((uri(post), snapshot(post.picture, 2)) for post in posts if post.picture)


def _profile() -> dict[str, Any]:
    given, family = life.NAME.split()
    return {
        "profile_v2": {
            "name": {"full_name": life.NAME, "first_name": given, "last_name": family},
            "username": life.USERNAME,
            "registration_timestamp": _FIRST_FRIENDSHIP,
            "emails": {"emails": [life.EMAIL]},
            "phone_numbers": [{"phone_type": "Mobile", "phone_number": life.PHONE}],
            "birthday": {"year": 1991, "month": 4, "day": 17},
            "current_city": {"name": "Leeds", "timestamp": 0},
            "work_experiences": [{"employer": life.EMPLOYER, "title": "Cartographer"}],
        }
    }


def _coordinate(spot: life.Spot) -> dict[str, float]:
    return {"latitude": spot.lat, "longitude": spot.lon}


def _post(moment: Moment) -> dict[str, Any]:
    post: dict[str, Any] = {"timestamp": moment.time, "data": [{"post": moment.text}]}
    if moment.company:
        post["tags"] = [{"name": name} for name in moment.company]
    if moment.picture:
        post["attachments"] = [{"data": [{"media": media_item(uri(moment), moment)}]}]
    elif spot := moment.spot:
        place = {"name": spot.venue, "coordinate": _coordinate(spot), "address": spot.address}
        post["attachments"] = [{"data": [{"place": place}]}]
    return post
