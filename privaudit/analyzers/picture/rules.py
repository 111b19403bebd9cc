"""What `explain` says of the picture rules."""

from privaudit.model.findings import Rule

_REMEDY = (
    "Replace the photo with the copy that `privaudit scrub` writes, which paints over that part. "
    "Blurring and pixelating can be undone."
)

CODE = Rule(
    "picture.code",
    "Codes and passes in photos",
    why="Any phone can read a code from a photo. A boarding pass opens your booking, an "
    "authenticator code gets past your second factor, and a Wi-Fi name can be looked up on a map.",
    method="Decodes QR, Aztec, PDF417 and Data Matrix codes, and reads printed boarding passes "
    "and Wi-Fi passwords. A link, or a shop's contact card, is not reported.",
    remedy=f"{_REMEDY} Change any password or secret that was shown.",
    itemised=True,
    threat="read a code or pass in your photos",
    result="no longer shown",
)
PLATE = Rule(
    "picture.plate",
    "Number plates in photos",
    why="A plate lets someone know your car in the street, and in many countries look up its "
    "keeper or its history.",
    method="Looks for a line of capitals and digits that stands alone. It is more likely yours "
    "if it shows on different days, at your home, or in a post about your car.",
    remedy=_REMEDY,
    threat="recognise a car from your photos",
    heading="Number plates",
    result="no longer shown",
)
