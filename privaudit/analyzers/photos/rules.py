"""What the photos analyzer can report."""

from privaudit.model.findings import Rule

PARTNER = Rule(
    id="photos.partner",
    title="Who is closest to you, and since when",
    why=(
        "Someone can tell that you have a partner, who it is and when it began or ended, without "
        "your ever saying so. They can also reach you through that person."
    ),
    method=(
        "Groups the faces in your photos into people and measures how close each stands to you "
        "and how often you are alone together, period by period, with a model fitted on real "
        "albums. A sibling, child or best friend can look the same."
    ),
    remedy=(
        "Hide or delete the close-up photos of the two of you, or crop one of you out. Removing "
        "tags is not enough, because faces can be matched without them."
    ),
    threat="tell who is closest to you",
    # Before files are stripped of the name by which the owner may be recognised.
    turn=-1,
)
CIRCLE = Rule(
    id="photos.circle",
    title="Who you spend time with",
    why="Someone can watch these people's accounts for news of you, or pose as one of them.",
    method="Groups the faces in your photos into people and counts who is with you in 3 or more.",
    remedy="Show photos of friends and family to fewer people, and ask them not to post you.",
    threat="see who you spend time with",
)
FACES = Rule(
    id="photos.faces",
    title="The faces of other people in your photos",
    why="A face is enough to look a person up, and to tie them to you.",
    method="Finds faces in the pictures and in their saved face regions, and groups them.",
    remedy="Crop out or cover the faces of children, and of anyone who has not agreed.",
    threat="look up the people in your photos by their faces",
)
