"""Writes cleaned photos and videos into a folder, and lists those that it could not clean."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from privaudit.archive.faults import READ_FAULTS, UnreadableError, reason_for
from privaudit.archive.names import is_video
from privaudit.archive.tree import Member, Tree
from privaudit.files import private_file
from privaudit.media.cleaning import cleaned
from privaudit.media.metadata import extension_of
from privaudit.media.moments import read_moments
from privaudit.media.pixels.stage import with_files
from privaudit.model.filenames import masked_path
from privaudit.model.findings import box_of
from privaudit.model.progress import Progress
from privaudit.model.records import Box, Photo, Unread


@dataclass
class MediaWriter:
    folder: Path
    cover_faces: bool
    progress: Progress
    written: dict[str, Member] = field(default_factory=dict)
    """The original of each new file, by the new file's name."""
    unpainted: dict[str, Photo] = field(default_factory=dict)
    """What is known of each new file that has its original's pixels."""
    painted: int = 0
    """How many had writing or a code painted over."""
    left_out: list[Unread] = field(default_factory=list)

    def write(self, member: Member, stem: str, photo: Photo | None, boxes: Sequence[Box]) -> str:
        """The new file's name in the folder, or "" if it is left out."""
        faces = photo.faces if photo else ()
        # A finding about a face points at it too, but only --cover-faces covers faces.
        boxes = [box for box in dict.fromkeys(boxes) if box not in map(box_of, faces)]
        try:
            if boxes or self.cover_faces:
                extension, blocks = "jpg", self._covered(member, photo, boxes)
            else:
                extension, blocks = cleaned(member)
            with private_file(self.folder / (name := f"{stem}.{extension}"), durable=False) as file:
                file.writelines(_guarded(blocks))
        except READ_FAULTS as fault:
            self.left_out.append(Unread(member.name, reason_for(fault)))
            return ""
        self.written[name] = member
        if boxes:
            self.painted += 1
        elif photo and not self.cover_faces:
            self.unpainted[name] = photo
        return name

    def _covered(self, member: Member, photo: Photo | None, boxes: list[Box]) -> Iterable[bytes]:
        from privaudit.media.cleaning.covering import covered

        if self.cover_faces and (photo is None or photo.is_video):
            raise UnreadableError("its faces cannot be covered")
        if is_video(member.name):
            raise UnreadableError("the clip of a picture that had to be painted over")
        # Also without a face: the original may hold further frames, which nobody looked at.
        return [covered(member.read(), photo.faces if photo and self.cover_faces else (), boxes)]

    def write_loose(
        self, tree: Tree, photos: Iterable[Photo], boxes: Mapping[str, list[Box]]
    ) -> None:
        """All files of the tree, side by side. `boxes` go by the id of each photo."""
        own = {member: photo for photo, member in with_files(photos, tree)}
        marked = {m.name: boxes[p.id] for m, p in own.items() if boxes.get(p.id)}
        twins = _with_twins(marked, tree)
        taken: set[str] = set()
        for number, member in enumerate(tree, 1):
            self.progress("Cleaning photos", number, len(tree))
            if extension_of(member.name) in ("xmp", "json"):
                self.left_out.append(Unread(member.name, "a sidecar holds only metadata"))
                continue
            stem = member.basename.rpartition(".")[0]
            is_neutral = stem and masked_path(stem) == stem and "photo-" not in stem.lower()
            if not is_neutral or stem.lower() in taken:
                stem = f"photo-{number:04d}"
            taken.add(stem.lower())
            photo = own.get(member)
            self.write(
                member, stem, photo, boxes.get(photo.id, []) if photo else twins[member.name]
            )


def _with_twins(marked: Mapping[str, list[Box]], tree: Tree) -> dict[str, list[Box]]:
    """A picture's copies and its clip show what it shows, so they get its boxes."""
    boxes: defaultdict[str, list[Box]] = defaultdict(list)
    for files in read_moments(tree) if marked else ():
        for file in files:
            boxes[file.member] += marked.get(files[0].member, [])
    return boxes


def _guarded(blocks: Iterable[bytes]) -> Iterable[bytes]:
    """`private_file` takes an `OSError` for a fault in writing, which stops the run."""
    try:
        yield from blocks
    except OSError as fault:
        raise UnreadableError(reason_for(fault)) from None
