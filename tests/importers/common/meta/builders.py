"""Builds records as Facebook and Instagram write them."""

from privaudit.model.records import FieldKind
from tests.support import read_account, write_folder

T = 1_700_000_000
LEEDS = (53.8, -1.55)
YORK = (53.96, -1.08)


def garbled(text):
    return text.encode().decode("latin-1")


def read(tmp_path, files):
    return read_account(write_folder(tmp_path / f"export{len(list(tmp_path.iterdir()))}", files))


def coordinate(position):
    return dict(zip(("latitude", "longitude"), position, strict=True))


def media(uri="media/posts/202311/17900000000000001.jpg", time=T, position=None, **more):
    exif = [{"source_type": "library"}, coordinate(position)] if position else []
    metadata = {"photo_metadata": {"exif_data": exif}}
    return {"uri": uri, "creation_timestamp": time, "media_metadata": metadata, **more}


def labelled(*items, time=T):
    return {"timestamp": time, "media": [], "fbid": "1", "label_values": list(items)}


def value(label, text):
    return {"label": garbled(label), "value": garbled(text)}


def string_map(values):
    return {
        "string_map_data": {
            garbled(label): {"timestamp": each}
            if isinstance(each, int)
            else {"value": garbled(each)}
            for label, each in values.items()
        }
    }


def facebook_post(text="Lunch", time=T, attached=(), **more):
    attachments = [{"data": list(attached)}]
    return {"timestamp": time, "attachments": attachments, "data": [{"post": text}], **more}


def follower(handle, time=T):
    item = {"href": f"https://www.instagram.com/{handle}", "value": handle, "timestamp": time}
    return {"title": "", "media_list_data": [], "string_list_data": [item]}


def of_kind(account, kind):
    records = account.profile if isinstance(kind, FieldKind) else account.posts
    return [record for record in records if record.kind is kind]


def position_of(record):
    return record.place and (record.place.lat, record.place.lon)


def faults(account):
    """What is unread, other than the posts file that small inputs leave out."""
    return [each for each in account.unread if not each.reason.startswith("missing, so no posts")]


def has_notice(account, words):
    return any(words in notice.text for notice in account.notices)


def holdings(account):
    totals = {}
    for holding in account.holdings:
        totals[holding.kind.value] = totals.get(holding.kind.value, 0) + holding.count
    return totals
