"""The column names of docs/csv.md, and whether a file has them."""

from privaudit.archive.tree import Member
from privaudit.importers.common.tables import has_columns

TIME = (
    "date|time|timestamp|datetime|date time original|create date|GPS date time|date taken|taken"
    "|taken at|created|created at|created UTC|posted|posted at|published|published at|time UTC|when"
    "|datum|zeit|fecha"
)
LAT = (
    "lat|latitude|GPS latitude|GPS lat|geo lat|lat deg|decimal latitude"
    "|breite|breitengrad|latitud|latitudine|breedtegraad"
)
LON = (
    "lon|lng|long|longitude|GPS longitude|GPS lon|GPS lng|geo lon|lon deg|decimal longitude"
    "|länge|längengrad|longitud|longitudine|lengtegraad"
)
POSITION = "position|location|coordinates|coords|GPS position|GPS|lat lon|lat lng|lat long|geo|WKT"
PLACE = "place|venue|place name|venue name|location name"
TEXT = "text|caption|title|description|body|content|message|comment|post|tweet|full text|note|notes"
AUDIENCE = "audience|visibility|privacy"
CONTENT = f"{TEXT}|{AUDIENCE}|{POSITION}|{LAT}|{LON}"

_PLAIN = ("date|time|timestamp|datetime", f"text|audience|position|{LAT}|{LON}")
_OF_PLATFORMS = "tweet_id|Business Name"


def has_csv_columns(member: Member, *needed: str) -> bool:
    return member.name.lower().endswith((".csv", ".tsv", ".txt")) and has_columns(member, *needed)


def is_own_csv(member: Member) -> bool:
    """Whether it is plainly in this layout, even among the tables of a platform's export."""
    return has_csv_columns(member, *_PLAIN) and not has_columns(member, _OF_PLATFORMS)
