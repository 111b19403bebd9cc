import gzip
import math

import pytest

import privaudit
from privaudit.importers.tracks import files as routes
from privaudit.model.errors import LimitError
from privaudit.model.records import ASSUMED_PUBLIC, FieldKind, KnownPlace
from tests.importers.platforms import exports
from tests.importers.platforms.exports import ACTIVITIES, DOOR, NOON, fit, gpx, iso, run, tcx
from tests.support import write_zip

FORMATS = {"gpx": gpx, "tcx": tcx, "fit": fit}


def reasons(account):
    return [unread.reason for unread in account.unread]


def notices(account):
    return " ".join(notice.text for notice in account.notices)


@pytest.mark.parametrize("ending", [*FORMATS, *(f"{each}.gz" for each in FORMATS)])
def test_each_format_gives_the_whole_route(read, ending):
    route = run(steps=1400)
    content = FORMATS[ending[:3]](route)
    account = read({f"Run.{ending.upper()}": gzip.compress(content) if "." in ending else content})
    (track,), (post,) = account.tracks, account.posts
    assert (track.id, track.is_activity, post.time) == (post.id, True, NOON)
    assert track.times.tolist() == [time for time, _, _ in route]
    assert track.lons.tolist() == pytest.approx([lon for _, _, lon in route], abs=1e-7)


def test_one_run_in_two_formats_counts_once_and_two_in_one_file_twice(read):
    assert len(read({"a.gpx": gpx(run()), "a.fit": fit(run())}).tracks) == 1
    assert len(read({"a.gpx": gpx(run(), run(NOON + 9000))}).tracks) == 2


def test_a_log_of_several_days_is_a_history(read):
    account = read({"a.gpx": gpx(run() + run(NOON + 200_000))})
    assert (account.tracks[0].is_activity, account.posts) == (False, ())


def test_game_worlds_and_empty_files_are_counted(read):
    account = read(
        {
            "a.gpx": gpx(run(), kind="VirtualRide"),
            "b.fit": fit(run(), sub_sport=58),
            "c.tcx": " " * 10 + '<?xml version="1.0"?><TrainingCenterDatabase/>',
            "d.gpx": f"<gpx><trk><trkpt><time>{iso(NOON)}</time></trkpt></trk></gpx>",
        }
    )
    assert (account.tracks, account.unread) == ((), ())
    assert "4 track files" in notices(account)


def test_a_garbled_position_is_listed_beside_a_sound_route(read):
    body = '<trk><trkseg><trkpt lat="1,5" lon="2"/></trkseg></trk>'
    account = read({"a.gpx": gpx(run()).replace(b"</gpx>", body.encode() + b"</gpx>")})
    assert len(account.tracks) == 1
    assert reasons(account) == ["1 position not understood"]


def test_a_waypoint_named_home(read):
    account = read({"a.gpx": '<gpx><wpt lat="53.8" lon="-1.5"><name>Home</name></wpt></gpx>'})
    (home,) = account.known_places
    assert (home.label, home.lat, home.visibility.audience) == ("home", 53.8, "public")


def test_a_dtd_is_refused(read):
    account = read({"a.gpx": '<!DOCTYPE gpx [<!ENTITY a "b">]><gpx>&a;</gpx>'})
    assert reasons(account) == ["XML with a DTD, which is not read"]


@pytest.mark.parametrize("ending", FORMATS)
def test_a_cut_file_keeps_its_start(read, ending):
    account = read({f"a.{ending}": FORMATS[ending](run(steps=40))[:-200]})
    assert account.tracks[0].times[0] == NOON
    assert "cut short" in reasons(account)[0]


def test_a_gzipped_file_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(routes, "MAX_INFLATED_BYTES", 100)
    with pytest.raises(LimitError, match="limit"):
        read({"a.gpx.gz": gzip.compress(gpx(run()))})


def test_strava(read):
    account = read(exports.strava())
    assert [track.id for track in account.tracks] == ["11", "12", "13"]
    assert [post.text for post in account.posts] == ["Tea\nafter", "Canal loop", "", "Well run"]
    assert account.posts[0].url == "https://www.strava.com/activities/11"
    assert account.posts[1].photos == (account.photos[0].id,)
    assert account.known_places == (KnownPlace("home", *DOOR),)
    assert account.values(FieldKind.CITY) == ["Leeds"]
    assert [contact.person.id for contact in account.contacts] == ["7"]


@pytest.mark.parametrize("default", ["Everyone", "Followers", "Only You", "Kaikki"])
def test_stravas_default_audience_does_not_speak_for_past_activities(read, default):
    account = read(exports.strava(default=default))
    assert {track.visibility for track in account.tracks} == {ASSUMED_PUBLIC}
    assert not account.unread


@pytest.mark.parametrize(
    "table",
    [
        "Aktivitäts-ID,Aktivitätsdatum,Name der Aktivität,Aktivitätsart,Dateiname\n"
        '1,"09.12.2022, 15:24:49",x,Radfahrt,activities/1.gpx',
        "Export\nID de l'activité;Date de l'activité;Nom;Type;Description;Distance;Fichier\n"
        "1;9 déc. 2022 à 15:24:49;x;Vélo;;9,44;activities/1.gpx.gz",
        "アクティビティID,アクティビティ実行日,名前,タイプ,説明,ファイル名\n"
        "1,2022/12/09 15:24:49,x,ライド,,activities/1.gpx",
        "Filename,Activity Name,Activity Type,Activity Date,Activity ID\n"
        "activities/1.gpx,x,Ride,2022-12-09 15:24:49,1.0",
        "id,date,name,type,description,filename\n1,2022-12-09 15:24:49,x,Ride,,activities/1.gpx",
    ],
)
def test_strava_in_other_languages_and_years(read, table):
    account = read({"activities.csv": table, "activities/1.gpx": gpx(run())})
    (post,) = account.posts
    assert (iso(post.time), post.time_slack, post.text) == ("2022-12-09T15:24:49Z", 0, "x")
    assert (account.tracks[0].id, account.unread) == ("1", ())


def test_strava_counts_the_routes_that_it_lacks(read):
    rows = ("Run,,,#error#", "Run,,,activities/2.gpx", "Virtual Ride,,,activities/3.gpx", "Run,,,")
    table = ACTIVITIES + "".join(f"{n},{iso(NOON + n)},a,{row}\n" for n, row in enumerate(rows))
    account = read({"activities.csv": table, "activities/3.gpx": gpx(run())})
    assert (len(account.posts), account.tracks) == (4, ())
    assert reasons(account) == ["the export lacks the route of 2 activities"]
    assert "1 track file" in notices(account)


def test_strava_keeps_the_routes_when_the_list_is_refused(read):
    account = read(exports.strava() | {"activities.csv": ACTIVITIES + "1,03/04/2024 12:00,a,Run\n"})
    assert len(account.tracks) == 3
    assert reasons(account)[0].startswith("line 2: the date could be day first or month first")


def runs_from_one_door():
    for day in range(18):
        turn = day * 2.4
        yield day, run(NOON + (48 * day - 5) * 3600, math.cos(turn), math.sin(turn), steps=20)


def strava_runs(default):
    files = exports.strava(default=default) | {"activities.csv": ACTIVITIES}
    files = {name: content for name, content in files.items() if "/" not in name}
    for day, route in runs_from_one_door():
        ending = list(FORMATS)[day % 3]
        name = f"activities/{day}.{ending}.gz"
        files["activities.csv"] += f"{100 + day},{iso(route[0][0])},Morning Run,Run,,,{name},\n"
        files[name] = gzip.compress(FORMATS[ending](route))
    return files


@pytest.mark.parametrize(
    ("files", "seen_by"),
    [
        (strava_runs("Everyone"), "public"),
        (strava_runs("Followers"), "public"),
        ({f"{day}.gpx": gpx(route) for day, route in runs_from_one_door()}, "public"),
    ],
)
def test_runs_from_one_door_give_away_the_home(tmp_path, files, seen_by):
    audit = privaudit.scan([write_zip(tmp_path / "runs.zip", files)], reveal=True)
    (home,) = (finding for finding in audit.findings if finding.rule == "places.home")
    assert (home.seen_by, home.severity, home.assumed) == (seen_by, "high", True)
    assert (home.revealed["lat"], home.revealed["lon"]) == pytest.approx(DOOR, abs=2e-4)
    assert "18 activities" in home.summary
    assert "privacy zone would not hide it" in home.summary


def test_one_route_fails_a_check_and_a_file_without_positions_does_not(cli, tmp_path):
    points = "<trkpt {}><time>2024-05-01T07:00:00Z</time></trkpt>"
    for name, position in (("run.gpx", 'lat="53.8" lon="-1.5"'), ("indoors.gpx", "")):
        route = f"<gpx><trk><trkseg>{points.format(position)}</trkseg></trk></gpx>"
        (tmp_path / name).write_text(route)
    assert "metadata.route" in cli("check", tmp_path / "run.gpx").out
    assert cli("check", tmp_path / "indoors.gpx").code == 0
