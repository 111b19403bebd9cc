"""Speed beside face-recognition's defaults: `python -m benchmarks.speed.faces PEER_FOLDER`.

Fill the folder with `pip install --no-deps --target PEER_FOLDER face-recognition`, so that both
run on the same dlib wheel.
"""

import argparse
import io
import resource
import sys
import tempfile
import time
import types
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.accuracy.faces_data import WIDER, detector_choices, wider_photos
from benchmarks.speed.timing import PRIVAUDIT, cost_of
from privaudit.analyzers.common.faces import group_faces
from privaudit.media.pixels.extractors import Search, extract
from privaudit.media.pixels.models import (
    HOG,
    DetectorChoice,
    choose_detector,
    face_model,
    models_folder,
)
from privaudit.model.records import PUBLIC, Face, Photo

PARTS = ("grouping", "cores", "command", "peer")
Pipeline = Callable[[bytes], int]
"""From a file's bytes to vectors or lines. It returns how many it made."""


def load_peer(folder: Path) -> Pipeline:
    # face_recognition_models needs pkg_resources only to name its own files.
    stand_in = types.ModuleType("pkg_resources")
    stand_in.resource_filename = lambda _, name: str(face_model(Path(name).name))
    sys.modules["pkg_resources"] = stand_in
    sys.path.append(str(folder))
    import face_recognition

    return lambda content: len(
        face_recognition.face_encodings(face_recognition.load_image_file(io.BytesIO(content)))
    )


def ours(choice: DetectorChoice, content: bytes) -> int:
    return sum(bool(face.vector) for face in extract(content, (), Search(choice)).faces)


def twelve_megapixels(path: Path) -> bytes:
    """Enlarged, with grain that gives the file the size of a phone's."""
    picture = Image.open(path).convert("RGB")
    scale = (12e6 / (picture.width * picture.height)) ** 0.5
    pixels = np.asarray(picture.resize([round(side * scale) for side in picture.size]))
    grain = np.random.default_rng(0).integers(-6, 7, (*pixels.shape[:2], 1), np.int16)
    stream = io.BytesIO()
    Image.fromarray((pixels + grain).clip(0, 255).astype(np.uint8)).save(stream, "JPEG", quality=92)
    return stream.getvalue()


def side_by_side(
    title: str, pipelines: dict[str, Pipeline], contents: Sequence[bytes], unit: str = "vectors"
) -> None:
    """They take turns on each photo, so a busy machine slows them alike. The peer is first."""
    seconds, vectors = np.zeros(len(pipelines)), np.zeros(len(pipelines), int)
    for content in contents:
        for at, pipeline in enumerate(pipelines.values()):
            start = time.process_time()
            vectors[at] += pipeline(content)
            seconds[at] += time.process_time() - start
    print(f"{len(contents)} photos of {title}, CPU time a photo")
    for name, spent, made in zip(pipelines, seconds, vectors, strict=True):
        each = 1000 * spent / len(contents)
        print(f"  {name}: {each:.0f} ms, {made} {unit}, {seconds[0] / spent:.1f} times as fast")


def beside_the_peer(folder: Path) -> None:
    pipelines = {"face-recognition": load_peer(folder)}
    pipelines |= {choice.name: partial(ours, choice) for choice in detector_choices()}
    contents = [path.read_bytes() for path in wider_photos()[1::2]]
    for pipeline in pipelines.values():
        next(filter(pipeline, contents))  # Loads the models.
    side_by_side("1024 px", pipelines, contents)
    side_by_side("12 megapixels", pipelines, list(map(twelve_megapixels, wider_photos()[5::25])))


def whole_command(folder: Path) -> None:
    """Our start-up, analysis and report count, and the peer's start-up does not."""
    scan = [*PRIVAUDIT, "scan", WIDER, "--no-save", "--no-picture-text", "--jobs", 1]
    cost = cost_of(scan, 1)
    peer, start = load_peer(folder), time.process_time()
    for path in wider_photos():
        peer(path.read_bytes())
    seconds = time.process_time() - start
    print(f"scan of {len(wider_photos())} photos with {choose_detector().name}: {cost}")
    print(
        f"  face-recognition: {seconds:.1f} s CPU, {seconds / cost.cpu_seconds:.1f} times as long"
    )


def one_core_and_two() -> None:
    """Whole scans, start-up included. The copies differ by a byte after the picture's end."""
    for choice in detector_choices():
        with tempfile.TemporaryDirectory() as scratch:
            album = Path(scratch, "album")
            album.mkdir()
            for copy in range(1 if choice == HOG else 4):
                for path in wider_photos():
                    (album / f"{copy}-{path.name}").write_bytes(path.read_bytes() + bytes([copy]))
            models = scratch if choice == HOG else models_folder()
            scan = [*PRIVAUDIT, "scan", album, "--no-save", "--models", models, "--no-picture-text"]
            one, two = (cost_of([*scan, "--jobs", jobs], 1) for jobs in (1, 2))
            print(f"{choice.name}, {len(list(album.iterdir()))} photos")
            print(f"  one core: {one}\n  two: {two}, {one.seconds / two.seconds:.2f} times as fast")
            if choice != HOG:
                print(f"  cached: {cost_of([*scan, '--cache', Path(scratch, 'cache')], 2)}")


def invented_album(count: int) -> list[Photo]:
    """A quarter of the faces are the owner's, half those of 2,000 others, the rest strangers'.

    The vectors are drawn with the network's spread within and between people.
    """
    dice = np.random.default_rng(0)
    popularity = 1 / np.arange(2, 2002)
    photos = []
    for stranger in range(2001, 2001 + count // 4):
        friends = 1 + dice.choice(2000, 2, replace=False, p=popularity / popularity.sum())
        faces = []
        for person in (0, *friends, stranger):
            vector = 0.115 + np.random.default_rng(person).normal(0, 0.045, 128)
            vector += dice.normal(0, dice.uniform(0.02, 0.035), 128)
            faces.append(Face(0.5, 0.5, 0.1, 0.1, vector=vector.astype(np.float32).tobytes()))
        photos.append(Photo("", PUBLIC, None, faces=tuple(faces)))
    return photos


def grouping(count: int = 100_000) -> None:
    photos = invented_album(count)
    start = time.process_time()
    people = group_faces(photos).appearances
    seconds = time.process_time() - start
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"grouping {count:,} faces: {seconds:.1f} s CPU, {peak_mb:.0f} MB")
    print(f"  {len(people):,} people; the owner in {len(people[0]):,} of {len(photos):,} photos")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer_folder", type=Path)
    parser.add_argument("--only", choices=PARTS)
    arguments = parser.parse_args()
    # Scans go first, since a child's peak memory starts from this process's.
    if arguments.only in (None, "cores"):
        one_core_and_two()
    if arguments.only in (None, "command"):
        whole_command(arguments.peer_folder)
    if arguments.only in (None, "grouping"):
        grouping()
    if arguments.only in (None, "peer"):
        beside_the_peer(arguments.peer_folder)


if __name__ == "__main__":
    main()
