"""What the ties analyzer can report."""

from privaudit.model.findings import Rule

COLOCATION = Rule(
    id="ties.colocation",
    title="That you and your companion know each other",
    why=(
        "Two accounts that keep appearing at the same place and time belong to people who know "
        "each other, even if neither ever names the other."
    ),
    method=(
        "Finds when you and the --with export were within 100 m in the same hour, and weighs "
        "those meetings with a model fitted on real friends and strangers. A station that you "
        "both pass every day, or a festival full of people, counts for little."
    ),
    remedy="Remove the position from your side of each meeting, and post nothing when you meet.",
    threat="tell that you and your companion know each other",
    priority=15,
)
COMPANIONS = Rule(
    id="ties.companions",
    title="Who you go out with",
    why="Someone can reach you through the people you tag, or pose as one of them.",
    method=(
        "Counts the people tagged in your own check-ins, and sorts those check-ins into kinds of "
        "occasion by their hour, day and place in your movements."
    ),
    remedy="Remove the tags from your check-ins, or show those posts to fewer people.",
    threat="see who you go out with",
)
