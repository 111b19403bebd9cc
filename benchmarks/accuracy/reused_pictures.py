"""Is a reused picture found, and nothing else? `python -m benchmarks.accuracy.reused_pictures`"""

import io
import time
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance

from benchmarks.accuracy.faces_data import LFW, wider_photos
from privaudit.analyzers.common.pictures import same_pictures
from privaudit.media.pixels.decoding import decode, signature_of
from privaudit.model.records import PUBLIC, Photo

Change = Callable[[Image.Image], Image.Image]
LARGE_ACCOUNT = 30_000


def _scaled(factor: float) -> Change:
    return lambda picture: picture.resize([round(side * factor) for side in picture.size])


def _cropped(picture: Image.Image) -> Image.Image:
    return picture.crop((0, 0, picture.width * 0.9, picture.height * 0.9))


CHANGES: dict[str, tuple[Change, int]] = {
    "halved, JPEG quality 70": (_scaled(0.5), 70),
    "halved, quality 30": (_scaled(0.5), 30),
    "150 px wide, quality 70": (_scaled(150 / 1024), 70),
    "10% brighter": (lambda picture: ImageEnhance.Brightness(picture).enhance(1.1), 70),
    "10% cropped off": (_cropped, 70),
}


def photo_of(id: str, content: bytes) -> Photo:
    picture, size = decode(content)
    return Photo(id, PUBLIC, None, size=size, signature=signature_of(picture))


def jpeg(picture: Image.Image, quality: int) -> bytes:
    stream = io.BytesIO()
    picture.save(stream, "JPEG", quality=quality)
    return stream.getvalue()


def false_matches(copies: list[Photo], originals: list[Photo]) -> int:
    """Each copy is tried without its original, which would otherwise hide a false match."""
    return sum(
        len(same_pictures([copy], [other for other in originals if other.id != copy.id]))
        for copy in copies
    )


def text_card(number: int) -> Photo:
    """One template with other words: the hardest innocent look-alike."""
    dice = np.random.default_rng(number)
    card = Image.new("RGB", (540, 540), "white")
    draw = ImageDraw.Draw(card)
    draw.rectangle((0, 0, 540, 90), "navy")
    for line in range(4):
        words = "".join(dice.choice(list("etaoinshrdlu   "), 36))
        draw.text((30, 150 + 50 * line), words, "black", font_size=28)
    return photo_of(str(number), jpeg(card, 80))


def large_account(photos: list[Photo], seed: int) -> list[Photo]:
    """Thumbnails blended from pairs of real ones."""
    levels = np.array([np.frombuffer(photo.signature, np.uint8) // 2 for photo in photos])
    pairs = np.random.default_rng(seed).integers(len(levels), size=(LARGE_ACCOUNT, 2))
    return [Photo("", PUBLIC, None, signature=(levels[a] + levels[b]).tobytes()) for a, b in pairs]


def main() -> None:
    contents = {path.name: path.read_bytes() for path in wider_photos()}
    originals = [photo_of(name, content) for name, content in contents.items()]
    for title, (change, quality) in CHANGES.items():
        copies = [
            photo_of(name, jpeg(change(decode(content)[0]), quality))
            for name, content in contents.items()
        ]
        found = sum(match.first.id == match.second.id for match in same_pictures(copies, originals))
        print(f"{title}: {found} of {len(copies)} found, {false_matches(copies, originals)} false")
    portraits = [photo_of(path.name, path.read_bytes()) for path in sorted(LFW.glob("*/*.jpg"))]
    cards = [text_card(number) for number in range(200)]
    for title, photos in (("lfw-subset portraits", portraits), ("text cards", cards)):
        first, second = photos[::2], photos[1::2]
        print(f"{title}, {len(first)} a side: {len(same_pictures(first, second))} false")
    first, second = large_account(portraits, 1), large_account(portraits, 2)
    start = time.process_time()
    same_pictures(first, second)
    print(f"{LARGE_ACCOUNT:,} pictures a side: {time.process_time() - start:.1f} s CPU")


if __name__ == "__main__":
    main()
