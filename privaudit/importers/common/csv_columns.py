"""The column names of docs/csv.md, and whether a file has them."""

from itertools import product

from privaudit.archive.tree import Member
from privaudit.importers.common.tables import has_columns


def _axis(names: str) -> str:
    """Each name alone, then as in "GPSLatitude", "start_lat" and "Latitude (deg)"."""
    starts = "|GPS|geo|decimal|position|location|coordinates|place|venue|start"
    parts = (each.split("|") for each in (starts, "|deg|degrees|DD|WGS84", names))
    return "|".join(start + name + end for start, end, name in product(*parts))


TIME = (
    "date|time|timestamp|datetime|date time original|create date|GPS date time|date taken|taken"
    "|taken at|created|created at|created UTC|posted|posted at|published|published at|time UTC|when"
    "|start time|start date|datum|zeit|zeitstempel|fecha|дата|日時|日付|时间|日期"
)
LAT = _axis("lat|latitude") + "|breite|breitengrad|latitud|latitudine|breedtegraad|широта|緯度|纬度"
LON = (
    _axis("lon|lng|long|longitude")
    + "|länge|längengrad|longitud|longitudine|lengtegraad|долгота|経度|經度|经度"
)
POSITION = "position|location|coordinates|coords|GPS position|GPS|lat lon|lat lng|lat long|geo|WKT"
PLACE = "place|venue|place name|venue name|location name"
TEXT = (
    "text|caption|title|description|body|content|message|comment|post|tweet|full text|note|notes"
    "|post text|tweet text|selftext|alt text|review|summary|story|bio"
    "|beschreibung|nachricht|texte|texto|testo|tekst|descripción|текст|本文|内容"
)
AUDIENCE = "audience|visibility|privacy"
CONTENT = f"{TEXT}|{AUDIENCE}|{POSITION}|{LAT}|{LON}"

_PLAIN = ("date|time|timestamp|datetime", f"text|audience|position|{LAT}|{LON}")
_OF_PLATFORMS = "tweet_id|Business Name"


def has_csv_columns(member: Member, *needed: str) -> bool:
    return member.name.lower().endswith((".csv", ".tsv", ".txt")) and has_columns(member, *needed)


def is_own_csv(member: Member) -> bool:
    """Whether it is plainly in this layout, even among the tables of a platform's export."""
    return has_csv_columns(member, *_PLAIN) and not has_columns(member, _OF_PLATFORMS)
