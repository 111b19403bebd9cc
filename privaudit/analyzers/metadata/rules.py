"""The rules, as `privaudit explain` prints them."""

from privaudit.model.findings import Rule

_IN_FILES = "What else your photo files carry"

GPS = Rule(
    "metadata.gps",
    "Where your photos were taken",
    why="Phones write where each photo was taken into the file, often to a few metres. Anyone "
    "who gets the file can put it on a map. One photo taken at home is enough.",
    method="Reads the position in each photo, video and sidecar file, and the camera positions "
    "that a platform kept. Every file that has one is listed.",
    remedy="Share copies without the position, and turn off location for your camera app.",
    itemised=True,
    threat="see exactly where your photos were taken",
    locates=True,
)
ROUTE = Rule(
    "metadata.route",
    "The routes in your track files",
    why="A recorded run or ride often starts and ends at your door, and shows when you pass by.",
    method="Lists every route and waypoint in loose track, map and drone subtitle files.",
    remedy="Share a track file only if its route starts and ends well away from home and work.",
    itemised=True,
    threat="see exactly where you went",
    locates=True,
)
SERIAL = Rule(
    "metadata.serial",
    "Which camera took your photos",
    why="A camera writes the same serial number into every photo. It can tie photos shared "
    "under a pseudonym to photos shared under your name.",
    method="Reads the body's serial number, or failing that the lens's, from standard fields "
    "and from the makers' own. Blank and all-zero numbers are ignored.",
    remedy="Share copies without metadata.",
    itemised=True,
    threat="match your photos to others from the same camera",
    heading=_IN_FILES,
)
OWNER = Rule(
    "metadata.owner",
    "Owner's name in photos",
    why="Cameras and editing programs can sign every file with a name that was typed in once.",
    method="Reads the camera owner, author and copyright fields. Stock words are ignored.",
    remedy="Share copies without metadata, and clear the name in the camera and the editor.",
    itemised=True,
    threat="read your name in your photo files",
    heading=_IN_FILES,
)
PEOPLE = Rule(
    "metadata.people",
    "People's names in photos",
    why="Photo organisers can save the names that you give to faces inside the file. Whoever "
    "gets the file learns who is in it, and which face is whose.",
    method="Reads named face regions and lists of people shown. A face without a name is ignored.",
    remedy="Share copies without metadata, and leave out sidecar (.xmp) files.",
    itemised=True,
    threat="read who is in your photos",
    heading=_IN_FILES,
)
ARCHIVE = Rule(
    "metadata.archive",
    "Private records in the export",
    why="An export holds much that was never on your profile. Whoever gets the export, or the "
    "password that can request one, gets all of it.",
    method="Counts private positions, places labelled home or work, IP addresses, phone "
    "numbers, messages, address book entries and private contact details.",
    remedy="Do not hand over the export as it is. Keep it encrypted, or delete it after use.",
    threat="read records that were never on your profile",
)
