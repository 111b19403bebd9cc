"""Writes a cleaned copy of a case, then audits what it wrote."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace as replace_in

from privaudit.analyzers.contract import Scene
from privaudit.analyzers.engine import analyze
from privaudit.api.case import Case, open_case
from privaudit.api.scan import audit_of
from privaudit.archive.opening import open_trees
from privaudit.archive.tree import Tree
from privaudit.files import private_folder, refuse_to_touch, write_private
from privaudit.importers.loading import Export, load_exports
from privaudit.mask.text import Masker
from privaudit.media.pixels.models import can_find_faces
from privaudit.media.pixels.stage import PixelStage, with_files
from privaudit.model.account import Account
from privaudit.model.audit import Audit
from privaudit.model.copies import COPY_FILE, Scrubbed
from privaudit.model.errors import InputError, UsageError
from privaudit.model.levels import Precision
from privaudit.model.progress import Progress, silent
from privaudit.model.records import ASSUMED_PUBLIC, Photo, Unread
from privaudit.remedies.scrub.document import document
from privaudit.remedies.scrub.marks import Marks, marks_in
from privaudit.remedies.scrub.media import MediaWriter
from privaudit.remedies.scrub.records import CopyBuilder
from privaudit.remedies.scrub.words import unknown_names
from privaudit.request import AnyPath, Options, Paths, as_paths, choice


def scrub(
    paths: Paths,
    output: AnyPath,
    *,
    places: Precision | str = Precision.NONE,
    cover_faces: bool = False,
    force: bool = False,
    progress: Progress = silent,
    **options: Any,
) -> Scrubbed:
    """Write a copy that is fit to hand over: a folder, a zip, or for one photo a file."""
    request, target, paths = Options(**options, plan=False), Path(output), as_paths(paths)
    precision = choice(Precision, places, "--places")
    if cover_faces and not request.faces:
        raise UsageError("--cover-faces has to find the faces, so it cannot go with --no-faces.")
    if cover_faces and not can_find_faces():
        raise UsageError("Faces cannot be found on this system. Leave out --cover-faces.")
    refuse_to_touch(target, [*paths, *request.inputs])
    with private_folder(target, force) as folder, open_case(paths, request, progress) as whole:
        case = _without_routes(whole)
        writer = MediaWriter(folder, cover_faces, progress)
        marks = marks_in(case.everything, case.plugins.analyzers)
        changes: dict[str, int] = {}
        review: dict[str, list[str]] = {}
        if all(_is_folder_of_photos(export.account) for export in case.exports):
            _write_photos(case.exports, marks, writer)
        else:
            changes, review = _write_records(case, precision, marks, writer)
        left_out = _left_out(paths, case, writer)
        audit = _audit_of_copy(case, writer)
    masker = Masker(request.reveal)
    names = sorted({name for each in review.values() for name in each})
    return Scrubbed(
        accounts=len(case.exports),
        files=len(writer.written),
        faces_covered=cover_faces,
        painted=writer.painted,
        changes=changes,
        left_out=tuple(Unread(masker.path(name), why) for name, why in left_out.items()),
        review=tuple(review),
        revealed={"names": names} if request.reveal else UNSET,
        audit=audit,
    )


def _without_routes(case: Case) -> Case:
    """A track file is nothing but positions, so it neither goes in nor shapes the copy."""
    exports = tuple(export for export in case.exports if export.account.platform != "tracks")
    if not exports:
        raise InputError("A track file is all positions, so a copy would be empty. Leave it out.")
    accounts = tuple(export.account for export in exports)
    return replace(case, exports=exports, everything=replace(case.everything, accounts=accounts))


def _is_folder_of_photos(account: Account) -> bool:
    """Google's importer takes the loose photos that have one of its sidecars."""
    if account.platform != "google":
        return account.is_loose_files
    are_loose = all(photo.visibility == ASSUMED_PUBLIC for photo in account.photos)
    return are_loose and bool(account.photos) and not (account.posts or account.profile)


def _write_photos(exports: Sequence[Export], marks: Marks, writer: MediaWriter) -> None:
    boxes = {id: found for (_, id), found in marks.boxes.items()}
    tree = Tree((member for export in exports for member in export.tree), exports[0].tree.origin)
    writer.write_loose(tree, (photo for each in exports for photo in each.account.photos), boxes)
    if not writer.written:
        raise InputError(
            f"No file could be cleaned ({writer.left_out[0].reason}). "
            "Name JPEG, HEIC, PNG or MP4 files."
        )


def _write_records(
    case: Case, precision: Precision, marks: Marks, writer: MediaWriter
) -> tuple[dict[str, int], dict[str, list[str]]]:
    """Returns the number of records for each kind of change, and the names left in each post."""
    builder = CopyBuilder(case.everything, case.plugins.analyzers, marks)
    merged = builder.merged()
    if not builder.origins and not merged.contacts:
        if any(export.account.unread for export in case.exports):
            raise InputError("Nothing to copy could be read. `privaudit inspect EXPORT` says why.")
        raise InputError(
            "The export holds nothing that was shown to others, so a copy would be empty. "
            "To hand over photos, name their files."
        )
    account = builder.planned(merged, precision, case.options.goal[1], writer.progress)
    files: dict[str, str] = {}
    for export in case.exports:
        own = (p for p in account.photos if builder.origins[p.id].id == export.account.id)
        for photo, member in with_files(own, export.tree):
            writer.progress("Cleaning photos", len(files), len(account.photos))
            boxes = builder.boxes[photo.id]
            files[photo.id] = writer.write(member, f"media/{photo.id}", photo, boxes)
    dropped = (p.member for p in merged.photos if p.member and p.id not in files)
    writer.left_out += (Unread(name, "it would give too much away") for name in dropped)
    write_private(writer.folder / COPY_FILE, document(account, builder.origins, files))
    names = {post.id: unknown_names(post.text) for post in account.posts}
    return builder.changes, {id: found for id, found in names.items() if found}


def _left_out(paths: Sequence[Path], case: Case, writer: MediaWriter) -> dict[str, str]:
    """Why each file is missing: it could not be cleaned or read, or is no part of an export."""
    copied = {member.name for member in writer.written.values()}
    unread = (gap for export in case.exports for gap in export.account.unread)
    gaps = (*(gap for gap in unread if gap.member not in copied), *_strays(paths, case))
    return {gap.member: gap.reason for gap in (*gaps, *writer.left_out)}


def _strays(paths: Sequence[Path], case: Case) -> Iterator[Unread]:
    claimed = {(m.basename, m.size) for export in case.exports for m in export.tree}
    with ExitStack() as closing:
        for tree in (tree for path in paths for tree in open_trees(path, closing)):
            strays = (m for m in tree if (m.basename, m.size) not in claimed)
            yield from (Unread(m.name, "no photo, video or part of an export") for m in strays)


def _audit_of_copy(case: Case, writer: MediaWriter) -> Audit:
    """Reads the copy back. Only pixels that are an original's, bit for bit, are not read again."""
    options = replace(case.options, since=None, audience=None, companions=(), graph=None, me=None)
    stage = PixelStage(options)
    with load_exports([writer.folder], case.plugins.importers) as (export,):
        seen = {name: photo for name, photo in writer.unpainted.items() if photo.signature}
        others = tuple(photo for photo in export.account.photos if photo.member not in seen)
        (read,) = stage.fill(
            [(export.account.changed(photos=others), export.tree)], writer.progress
        )
        filled = {photo.id: photo for photo in read.photos}
        photos = (
            filled.get(p.id) or _with_pixels(p, seen[p.member]) for p in export.account.photos
        )
        account = read.changed(photos=tuple(photos), batch=case.everything.accounts[0].batch)
    scene = Scene(case.everything.observer, (account,), (), stage.supplied())
    copy = Case(options, case.plugins, (Export(account, export.tree),), scene)
    return audit_of(copy, analyze(scene, case.plugins.analyzers, writer.progress), writer.progress)


def _with_pixels(photo: Photo, original: Photo) -> Photo:
    drawn = (each for each in original.inscriptions if each.boxes)
    return replace_in(
        photo,
        faces=tuple(replace_in(face, name="") for face in original.faces),
        signature=original.signature,
        inscriptions=(*photo.inscriptions, *drawn),
    )
