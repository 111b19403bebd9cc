import io
import zipfile

import pytest

from tests.importers.platforms import exports
from tests.support import geotagged_photo, read_accounts, write_folder

START, END = (48.2083, 16.3731), (48.25, 16.4)
LINE = [[16.3731, 48.2083], [16.38, 48.22], [16.4, 48.25]]
KML_LINE = "<LineString><coordinates>16.3731,48.2083,0\n16.4, 48.25,0</coordinates></LineString>"
TIMES = ["2024-03-12T12:00:00Z", "2024-03-12T12:10:00Z", "2024-03-12T12:20:00Z"]


def kml(body):
    namespaces = 'xmlns="http://www.opengis.net/kml/2.2" xmlns:gx="urn:gx"'
    return f"<kml {namespaces}><Placemark>{body}</Placemark></kml>"


def kmz(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def feature(kind, coordinates, **properties):
    geometry = {"type": kind, "coordinates": coordinates}
    return {"type": "Feature", "geometry": geometry, "properties": properties}


def visits(account):
    return [(post.time, (post.place.lat, post.place.lon)) for post in account.posts]


UNDATED = {
    "a.gpx": '<gpx><rte><rtept lat="48.2083" lon="16.3731"/><rtept lat="48.25" lon="16.4"/></rte>'
    "</gpx>",
    "a.kml": kml(KML_LINE),
    "a.kmz": kmz({"doc.kml": kml(KML_LINE)}),
    "a.geojson": feature("MultiLineString", [LINE]),
    "a.json": {"type": "FeatureCollection", "features": [feature("LineString", LINE)]},
    "a.srt": "".join(f"1\n[latitude: {lat:.6f}] [longitude: {lon:.6f}]\n\n" for lon, lat in LINE),
}


@pytest.mark.parametrize("name", UNDATED)
def test_a_route_without_times_gives_its_ends(read, name):
    account = read({name: UNDATED[name]})
    assert (visits(account), account.unread) == ([(None, START), (None, END)], ())


def test_a_loop_gives_one_end(read):
    assert visits(read({"a.geojson": feature("Polygon", [[*LINE, LINE[0]]])})) == [(None, START)]


def test_a_route_with_times_is_a_track(read):
    whens = "".join(f"<when>{time}</when>" for time in TIMES)
    coords = "".join(f"<gx:coord>{lon} {lat} 0</gx:coord>" for lon, lat in LINE)
    for files in (
        {"a.kml": kml(f"<gx:Track>{whens}{coords}</gx:Track>")},
        {"a.geojson": feature("LineString", LINE, coordTimes=TIMES)},
    ):
        (track,) = read(files).tracks
        assert (track.times[0], list(track.lats)) == (exports.NOON, [48.2083, 48.22, 48.25])


def test_a_point_keeps_its_time_name_and_text(read):
    point = feature("Point", LINE[0], name="Home", time=TIMES[0], description="Key under the mat")
    account = read({"a.geojson": point})
    assert (visits(account), account.posts[0].text) == (
        [(exports.NOON, START)],
        "Key under the mat",
    )
    assert account.known_places[0].label == "home"


@pytest.mark.parametrize(
    "files",
    [
        {"a.kml": kml("<LookAt><latitude>48.2083</latitude></LookAt>")},
        {"a.kml": kml(KML_LINE)[:-9]},
        {"a.kmz": kmz({"doc.kml": kml(""), "files/a.jpg": "."})},
        {"a.geojson": {"type": "LineString", "coordinates": [1, 2]}},
    ],
)
def test_what_is_not_understood_is_unread(read, files):
    assert [unread.member for unread in read(files).unread] == list(files)


def test_a_films_subtitles_are_no_track(tmp_path):
    geotagged_photo(tmp_path / "a.jpg")
    write_folder(tmp_path, {"film.srt": "1\n00:00:01,000 --> 00:00:02,500\nHello\n"})
    assert [(one.platform, one.unread) for one in read_accounts(tmp_path)] == [("photos", ())]
