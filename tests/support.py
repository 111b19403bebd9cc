"""Small builders that tests share."""

import json
import zipfile

from privaudit.analyzers.contract import Scene
from privaudit.api.plugins import load_plugins
from privaudit.model.account import Account
from privaudit.model.levels import Observer


def _as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def write_folder(folder, files):
    """`files` maps a relative name to bytes, text, or anything else to write as JSON."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_as_bytes(content))
    return folder


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, _as_bytes(content))
    return path


def account(records, id="a1", platform="x"):
    return Account.of(id, platform, records, key=id)


def account_on(platform, records, id="a1"):
    """With only the changes that the real platform offers."""
    (importer,) = (each for each in load_plugins().importers if each.id == platform)
    return account(records, id, platform).changed(offers=importer.offers)


def scene(*accounts, observer=Observer.PUBLIC, companions=(), **given):
    seen = tuple(each.seen_by(observer) for each in accounts)
    return Scene(observer, seen, tuple(companions), given)


def read_accounts(*paths):
    from privaudit.api.plugins import load_plugins
    from privaudit.importers.loading import load_exports

    with load_exports(paths, load_plugins().importers) as exports:
        return [export.account for export in exports]


def read_account(*paths):
    (only,) = read_accounts(*paths)
    return only


def geotagged_photo(path, lat=53.83912, lon=-1.49873):
    """A tiny JPEG with a position in its EXIF. Different positions give different files."""
    from PIL import ExifTags, Image

    exif = Image.Exif()
    exif[ExifTags.IFD.GPSInfo] = {
        1: "N" if lat >= 0 else "S",
        2: (abs(lat), 0, 0),
        3: "E" if lon >= 0 else "W",
        4: (abs(lon), 0, 0),
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (16, 16), "teal").save(path, "JPEG", exif=exif)
    return path


def x_files(account_id="1", tweets=1, first_id=100):
    """The smallest X archive: an account and some tweets a day apart."""
    items = [
        {
            "tweet": {
                "id_str": str(first_id + n),
                "created_at": f"Tue Nov {n + 1:02d} 22:13:20 +0000 2023",
                "full_text": "tea",
            }
        }
        for n in range(tweets)
    ]
    owner = [{"account": {"accountId": account_id, "username": f"heron{account_id}"}}]
    return {
        "data/account.js": "window.YTD.account.part0 = " + json.dumps(owner),
        "data/tweets.js": "window.YTD.tweets.part0 = " + json.dumps(items),
    }
