"""What the routines analyzer can report."""

from privaudit.model.findings import Rule

ROUTINE = Rule(
    id="places.routine",
    title="Where you will be each week",
    why="Someone who knows the place, the day and the hour can wait for you there.",
    method=(
        "Groups positions and venue names into places, and looks for days and hours at which you "
        "arrive at one place far more often than your other visits would explain. Home and work "
        "are left to their own rules."
    ),
    remedy="Remove the place from the posts that show the habit, and stop checking in there.",
    threat="know where you will be each week",
    locates=True,
    priority=20,
)
VENUE = Rule(
    id="places.venue",
    title="A place where you can often be found",
    why="Someone who knows your favourite place can wait there, or ask after you.",
    method=(
        "Counts the days on which you were at each place, by position or by name. A home, a "
        "workplace or a weekly habit is left to its own rule."
    ),
    remedy="Remove the place from the posts made there, and stop checking in there.",
    itemised=True,
    threat="find a place that you often go to",
    locates=True,
    priority=5,
)
AWAY = Rule(
    id="places.away",
    title="When you are away from home",
    why="Posts from a trip show that your home may be empty, and where you are staying.",
    method=(
        "Looks for posts made 100 km or more from your usual area on two or more days, with "
        "nothing from that area in between."
    ),
    remedy="Post about a trip once you are back.",
    threat="tell when you are away from home",
)
SENSITIVE = Rule(
    id="places.sensitive",
    title="That you visit a sensitive kind of place",
    why=(
        "The name of a place can give away your health, your faith, where your children are, "
        "your night life, or that you have asked for legal help or shelter."
    ),
    method=(
        "Reads the names and categories of tagged places for common words in several languages. "
        "The kind that it finds is shown only with --reveal."
    ),
    remedy="Remove the place from those posts, or delete them.",
    itemised=True,
    threat="see that you visit a sensitive kind of place",
)
