from privaudit.model.records import (
    PUBLIC,
    Box,
    FieldKind,
    Inscription,
    InscriptionKind,
    Photo,
    ProfileField,
)

OWNER = ProfileField(FieldKind.NAME, "Ada Vale", PUBLIC)


def block(text, top=0.2):
    """Lines are parted by "|". One that starts with "#" is written twice as large."""
    lines = text.split("|")
    boxes = []
    for line in lines:
        size = 0.02 if line.startswith("#") else 0.01
        boxes.append(Box(0.1, top, 0.1 + size * (len(line) + 1), top + 2 * size))
        top += 2.5 * size
    text = "\n".join(line.removeprefix("#") for line in lines)
    return Inscription(InscriptionKind.LETTERING, text, PUBLIC, tuple(boxes))


def code(payload):
    return Inscription(InscriptionKind.CODE, payload, PUBLIC, (Box(0.7, 0.7, 0.9, 0.9),))


def photo(*parts, day=0, id="", **fields):
    parts = tuple(block(part) if isinstance(part, str) else part for part in parts)
    time = 1_700_000_000 + day * 86_400
    return Photo(id or f"p{day}", PUBLIC, time, inscriptions=parts, size=(1000, 1000), **fields)
