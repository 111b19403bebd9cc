"""Turns the table on Facebook's HTML profile page into the profile of its JSON."""

import contextlib
import re
from typing import Any

from privaudit.archive.tree import Member
from privaudit.importers.common.dates import calendar_day, moment
from privaudit.importers.common.meta.cards import cards
from privaudit.importers.common.meta.labels import NAME_LABELS
from privaudit.importers.common.values import PHONE
from privaudit.model.sweep import EMAIL

_LABELS = {
    "name": "|".join(NAME_LABELS),
    "username": "username|benutzername|nom d'utilisateur|nombre de usuario",
    "registration_timestamp": "registration date|fecha de registro",
    "phone_numbers": "phones?|phone numbers?|teléfonos?",
    "address": "address|dirección",
    "birthday": "birthday|date of birth|fecha de nacimiento",
    "previous_names": "previous names|nombres anteriores",
    "other_names": "other names|otros nombres",
    "current_city": "current (?:town/)?city|ciudad actual",
    "hometown": "home ?town(?:/city)?|ciudad de origen",
    "places_lived": "places (?:you've )?lived",
    "relationship": "relationship(?: status)?|situación sentimental",
    "family_members": "family(?: members)?|familia(?:res)?",
    "education_experiences": "education|formación(?: académica)?",
    "work_experiences": "work(?:place)?|empleo",
    "websites": "websites?|sitios web",
    "intro_bio": "(?:intro )?bio|presentación",
    "about_me": "about (?:me|you)",
}
_PART = re.compile("|".join(f"(?P<{part}>{labels})" for part, labels in _LABELS.items()))
# Rows that every profile has, and whose labels are known in each language that is covered.
_ALWAYS = {"name", "registration_timestamp"}
_ADDRESS = re.compile(r"https://(?:\w+\.)?facebook\.com/\S+")
_REMARK = re.compile(r"[\n\xa0]| [(（]")
_JOB = re.compile(r"\A.*\n([^\d\n]+)$", re.MULTILINE)  # A line with digits gives the dates.
_PARTNER = re.compile(r" (?:with|to|con) (.+?)(?: since | desde |$)")


def profile_of(member: Member) -> tuple[dict[str, Any], bool]:
    """The profile, and whether the page's language is known."""
    rows = [row for card in cards(member) for row in card.items]
    profile: dict[str, Any] = {"emails": [], "phone_numbers": []}
    seen = set()
    for row in rows:
        values = [each.text for each in row.vec or [row] if each.text]
        part = (match.lastgroup or "") if (match := _PART.fullmatch(row.key)) else ""
        seen.add(part)
        if part and values:
            with contextlib.suppress(ValueError):
                profile[part] = _value(part, values)
        elif _ADDRESS.fullmatch(row.text):
            profile.setdefault("profile_uri", row.text)
        elif not part:
            profile["emails"] += [m[0] for text in values if (m := EMAIL.match(text))]
            profile["phone_numbers"] += [m[0] for text in values if (m := PHONE.match(text))]
    if not seen - {""} and "profile_uri" not in profile:
        raise ValueError("not a profile")
    profile.setdefault("name", rows[0].text)  # It comes first in every language.
    return profile, seen >= _ALWAYS


def _value(part: str, values: list[str]) -> Any:
    if part == "registration_timestamp":
        return moment(values[0]).time
    if part == "birthday":
        return dict(zip(("year", "month", "day"), calendar_day(values[0]), strict=True))
    if part in ("intro_bio", "about_me", "name", "username"):
        return values[0]
    # Dates, job titles and kinship follow the value itself.
    bare = [_REMARK.split(text)[0].strip(" ,") for text in values]
    if part == "work_experiences":
        jobs = (match[1] if (match := _JOB.search(text)) else "" for text in values)
        return [{"employer": name, "title": job} for name, job in zip(bare, jobs, strict=True)]
    if part == "relationship":
        return [match[1] for text in bare if (match := _PARTNER.search(text))]
    return bare
