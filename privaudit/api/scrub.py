"""Writes a cleaned copy of a case, then audits what it wrote."""

import random
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec.structs import replace as replace_in

from privaudit.analyzers.contract import Analyzer
from privaudit.analyzers.engine import analyze
from privaudit.api.case import Case, open_case
from privaudit.api.scan import audit_of
from privaudit.files import private_folder, refuse_to_touch, write_private
from privaudit.importers.loading import Export
from privaudit.mask.text import Masker
from privaudit.media.metadata import extension_of
from privaudit.media.pixels.stage import with_files
from privaudit.model import scope
from privaudit.model.account import Account
from privaudit.model.actions import Action, Offer
from privaudit.model.audit import Scrubbed
from privaudit.model.copies import COPY_FILE
from privaudit.model.errors import InputError, UsageError
from privaudit.model.filenames import masked_path
from privaudit.model.fixes import Fix
from privaudit.model.levels import Observer, Precision
from privaudit.model.progress import Progress, silent
from privaudit.model.records import Unread
from privaudit.remedies import blurring, edits
from privaudit.remedies.attack import Goal
from privaudit.remedies.planner import habits, solve
from privaudit.remedies.scrub.document import document
from privaudit.remedies.scrub.media import MediaWriter
from privaudit.remedies.scrub.merging import merged
from privaudit.remedies.scrub.pseudonyms import Pseudonyms
from privaudit.request import AnyPath, Options, Paths, as_paths, choice

_DONE = {
    Action.UNLOCATE: "Location removed",
    Action.STRIP: "Position and tags removed",
    Action.UNTAG: "Tags removed",
    Action.REWORD: "Text edited",
    Action.COVER: "Left out",
    Action.CROP: "Left out",
    Action.DELETE: "Left out",
    Action.DELAY: "Time moved",
}
# A copy has no settings: all of it is seen by whoever holds it.
_OFFERS_OF_A_COPY = tuple(Offer(action, "") for action in _DONE)


def scrub(
    paths: Paths,
    output: AnyPath,
    *,
    places: Precision | str = Precision.TOWN,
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
    refuse_to_touch(target, [*paths, *request.inputs])
    with private_folder(target, force) as folder, open_case(paths, request, progress) as case:
        writer = MediaWriter(folder, cover_faces)
        done: dict[str, int] = {}
        if all(export.account.platform == "photos" for export in case.exports):
            _write_photos(case.exports[0], writer, progress)
        else:
            done = _write_copy(case, precision, writer, progress)
    recheck = replace(request, since=None, audience=None, companions=(), graph=None, me=None)
    with open_case(target, recheck, progress) as written:
        audit = audit_of(written, analyze(written.everything, written.plugins.analyzers), progress)
    masker = Masker(request.reveal)
    gaps = [*writer.left_out, *(gap for export in case.exports for gap in export.account.unread)]
    copied = set(writer.sources) - {gap.member for gap in writer.left_out}
    left_out = {gap.member: gap.reason for gap in gaps if gap.member not in copied}
    return Scrubbed(
        accounts=len(case.exports),
        files=len(writer.sources),
        faces_covered=cover_faces,
        changes=done,
        left_out=tuple(Unread(masker.path(name), why) for name, why in left_out.items()),
        audit=audit,
    )


def _write_photos(export: Export, writer: MediaWriter, progress: Progress) -> None:
    photos = {member: photo for photo, member in with_files(export.account.photos, export.tree)}
    taken: set[str] = set()
    for number, member in enumerate(export.tree, 1):
        progress("Cleaning photos", number, len(export.tree))
        if extension_of(member.name) == "xmp":
            continue  # A sidecar is nothing but metadata.
        stem = member.basename.rpartition(".")[0]
        if (
            not stem
            or masked_path(stem) != stem
            or stem.lower() in taken
            or "photo-" in stem.lower()
        ):
            stem = f"photo-{number:04d}"
        taken.add(stem.lower())
        writer.write(member, stem, photos.get(member))
    if not writer.sources:
        why = writer.left_out[0].reason if writer.left_out else "a sidecar holds only metadata"
        raise InputError(f"No file could be cleaned ({why}). Name JPEG, HEIC, PNG or MP4 files.")


def _write_copy(
    case: Case, precision: Precision, writer: MediaWriter, progress: Progress
) -> dict[str, int]:
    """Returns how many records each kind of change touched."""
    dice = random.SystemRandom()
    shown, waits = _with_delays(case, dice)
    whole = merged(shown, Pseudonyms(shown, case.everything.accounts))
    if not whole.origins and not whole.account.contacts:
        if any(account.unread for account in shown):
            raise InputError("Nothing to copy could be read. `privaudit inspect EXPORT` says why.")
        raise InputError(
            "The export holds nothing that was shown to others, so a copy would be empty. "
            "To hand over photos, name their files."
        )
    account, made = _planned(case, whole.account, progress)
    if precision is not Precision.EXACT:
        blurs = {Precision.NONE: blurring.to_nothing, Precision.TOWN: blurring.to_towns}
        account = blurring.blurred(account, blurs.get(precision) or blurring.by_fixed_shifts(dice))
    files: dict[str, str] = {}
    for export in case.exports:
        own = (p for p in account.photos if whole.origins[p.id].id == export.account.id)
        for photo, member in with_files(own, export.tree):
            progress("Cleaning photos", len(files), len(account.photos))
            files[photo.id] = writer.write(member, f"media/{photo.id}", photo)
    write_private(writer.folder / COPY_FILE, document(account, whole.origins, files))
    done: dict[str, int] = {}
    for change in (*waits, *made):
        done[_DONE[change.action]] = done.get(_DONE[change.action], 0) + len(change.ids)
    return done


def _with_delays(case: Case, dice: random.Random) -> tuple[list[Account], list[Fix]]:
    """What was shown, with cross-posts moved so that they no longer match the other account's."""
    shown = {each.id: each.seen_by(Observer.CONTACTS) for each in case.everything.accounts}
    scene = replace(case.everything, accounts=tuple(shown.values()))
    linkers = [analyzer for analyzer in case.plugins.analyzers if _has_habits(analyzer)]
    waits = [fix for _, fix in habits(analyze(scene, linkers).findings, linkers, scene)]
    for wait in waits:
        shown[wait.account] = scope.delayed(shown[wait.account], wait.ids, wait.seconds, dice)
    return list(shown.values()), waits


def _has_habits(analyzer: Analyzer) -> bool:
    return type(analyzer).habits is not Analyzer.habits


def _planned(case: Case, account: Account, progress: Progress) -> tuple[Account, list[Fix]]:
    given = {name: value for name, value in case.everything.supplied.items() if name == "pixels"}
    scene = replace(
        case.everything, accounts=(account.changed(offers=_OFFERS_OF_A_COPY),), supplied=given
    )
    analyzers = case.plugins.analyzers
    findings = analyze(scene, analyzers, progress).findings
    goal = Goal(Observer.ARCHIVE, case.options.goal[1])
    solution = solve(scene, analyzers, findings, goal, progress)
    (after,) = solution.after.accounts
    # Cropping would mean recompressing, and guessing where to cut.
    cuts = (each for each in solution.changes if each.action in (Action.CROP, Action.COVER))
    after = edits.without_records(after, {id for each in cuts for id in each.ids})
    posts = tuple(replace_in(post, text=edits.legible(post.text)) for post in after.posts)
    return after.changed(posts=posts), list(solution.changes)
