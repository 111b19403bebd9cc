"""What the places analyzer can report."""

from privaudit.model.findings import Rule

HOME = Rule(
    id="places.home",
    title="Where you live",
    why="Someone can find your door from where you post in the evening, at night and at weekends.",
    method=(
        "Groups precise positions into places and ranks them by the local hours and days spent "
        "there, with a model fitted on real check-ins. It also looks for a move, for runs that "
        "start and end at one door, and for a home address saved in the export."
    ),
    remedy=(
        "Remove the position from every post made there, or delete those posts, and turn off "
        "precise location for the app."
    ),
    threat="find your home",
    locates=True,
    priority=50,
)
WORK = Rule(
    id="places.work",
    title="Where you work or study",
    why="Someone can wait for you there, follow you home, or contact your employer.",
    method=(
        "Groups precise positions into places and ranks them by weekday visits and their hours, "
        "with a model fitted on real check-ins. A place seen only at lunchtime does not count."
    ),
    remedy="Remove the position from posts made there, and stop checking in on arrival.",
    threat="find where you work or study",
    locates=True,
    priority=10,
)
NIGHT = Rule(
    id="places.night",
    title="A precise position late at night",
    why="One post from bed is enough to show where you, or someone close to you, sleeps.",
    method=(
        "Lists GPS positions from 22:00 to 05:59 local time that are not at a home or workplace "
        "already reported. Places picked from a list, such as bars, do not count."
    ),
    remedy="Check where each was made, and remove the position from any made where you sleep.",
    itemised=True,
    threat="see where you were late at night",
    locates=True,
)
LATELY = Rule(
    id="places.recent",
    title="Where you have been lately",
    why="After a move, a handful of posts from one spot show where to find you, long before they "
    "look like a home.",
    method=(
        "Looks for a GPS position that recurs on several days, at any hour but lunchtime, in the "
        "account's last 90 days and since the last sign of a home."
    ),
    remedy="Remove the position from those posts, and turn off location for the app.",
    threat="find where you have been lately",
    locates=True,
    priority=40,
)
RULE_OF = {"home": HOME, "work": WORK}
