"""What the places analyzer can report."""

from privaudit.model.findings import Rule

HOME = Rule(
    id="places.home",
    title="Where you live",
    why="Someone can find your door from where you post in the evening, at night and at weekends.",
    method=(
        "Groups precise positions into places and ranks them by the local hours and days spent "
        "there, with a model fitted on real check-ins. A venue whose name or category says that "
        "it is public does not count. It also looks for a move, for runs that start and end at "
        "one door, for undated positions at one spot, and for a home address saved in the export."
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
RECENT = Rule(
    id="places.recent",
    title="Where you have been lately",
    why="After a move, a handful of posts from one spot show where to find you, long before they "
    "look like a home.",
    method=(
        "Looks for a GPS position that recurs on several days, at any hour but lunchtime, since "
        "the last sign of a home. It stays in the report however old its posts are."
    ),
    remedy="Remove the position from those posts, and turn off location for the app.",
    threat="find where you have been lately",
    locates=True,
    priority=40,
)
AREA = Rule(
    id="places.area",
    title="The area that you live in",
    why="Even without your door, the places where your days start and end narrow down a search.",
    method=(
        "Where no home is found, ranks your places by how likely each is to lie within 3 km of "
        "home, with a model fitted on real check-ins from which the home was removed."
    ),
    remedy="Remove every location: the area shows in whichever ones are left.",
    threat="tell which area you live in",
    locates=True,
)
RULE_OF = {"home": HOME, "work": WORK}
