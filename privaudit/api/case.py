"""Reads all that a request names, and cuts it to what is to be judged."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from privaudit.analyzers.contract import Scene
from privaudit.api.friend_files import read_given
from privaudit.api.plugins import Plugins, load_plugins
from privaudit.archive.tree import Tree
from privaudit.files import refuse_to_touch
from privaudit.importers.loading import Export, load_exports
from privaudit.mask.identity import Fingerprinter
from privaudit.media.pixels.stage import PixelStage
from privaudit.model import scope
from privaudit.model.account import Account
from privaudit.model.actions import Action, Offer
from privaudit.model.errors import InputError, UsageError
from privaudit.model.levels import Observer
from privaudit.model.processes import using_cores
from privaudit.model.progress import Progress
from privaudit.model.records import ASSUMED_PUBLIC, Post, Unread
from privaudit.model.wording import counted
from privaudit.request import Options, Paths, as_paths

_DRAFT_OFFERS = (
    Offer(Action.REWORD, "Rewrite the draft before you post it."),
    Offer(Action.DELETE, "Do not post it."),
)


@dataclass(frozen=True)
class Case:
    """All that was read for one request. It holds values, so it is never saved or shown."""

    options: Options
    plugins: Plugins
    exports: tuple[Export, ...]
    everything: Scene

    @cached_property
    def fingerprinter(self) -> Fingerprinter:
        return Fingerprinter((*self.everything.accounts, *self.everything.companions))


@contextmanager
def open_case(paths: Paths, options: Options, progress: Progress) -> Iterator[Case]:
    own_paths = as_paths(paths)
    if options.pseudonym is not None and not _is_among(Path(options.pseudonym), own_paths):
        own_paths.append(Path(options.pseudonym))
    if not own_paths and options.draft is None:
        raise UsageError("Name at least one export: a zip, a folder or a file.")
    plugins = load_plugins(options.plugins)
    supplied = read_given(options)
    pixels = _pixel_stage(options, own_paths)
    if pixels:
        supplied |= pixels.supplied()
    with (
        using_cores(options.jobs),
        load_exports(own_paths, plugins.importers, "a", progress) as own,
        load_exports(as_paths(options.companions), plugins.importers, "c", progress) as others,
    ):
        exports = [Export(_in_scope(export.account, options), export.tree) for export in own]
        if pixels:
            filled = pixels.fill([(export.account, export.tree) for export in exports], progress)
            exports = list(map(Export, filled, (export.tree for export in exports)))
        if options.pseudonym is not None:
            supplied["pseudonym"] = _account_at(Path(options.pseudonym), own)
        if options.draft is not None:
            exports.append(_draft(f"a{len(exports) + 1}", options))
        companions = tuple(_as_companion(export.account, options) for export in others)
        exports[0] = _with_gaps_of(companions, exports[0])
        batch = exports[0].account.batch
        exports = [replace(each, account=each.account.changed(batch=batch)) for each in exports]
        accounts = tuple(export.account for export in exports)
        everything = Scene(Observer.ARCHIVE, accounts, companions, supplied)
        yield Case(options, plugins, tuple(exports), everything)


def _is_among(path: Path, paths: Iterable[Path]) -> bool:
    return path.resolve() in (each.resolve() for each in paths)


def _account_at(path: Path, exports: list[Export]) -> str:
    ids = [export.account.id for export in exports if _is_among(path, export.paths)]
    if len(ids) > 1:
        raise UsageError("--pseudonym holds several accounts. Name the folder or zip of one.")
    return ids[0]


def _pixel_stage(options: Options, paths: list[Path]) -> PixelStage | None:
    if not paths:
        return None
    if options.cache is not None:
        refuse_to_touch(Path(options.cache), [*paths, *as_paths(options.companions)])
    return PixelStage(options)


def _draft(id: str, options: Options) -> Export:
    if not (text := (options.draft or "").strip()):
        raise InputError("The draft is empty. Send its text to standard input.")
    account = Account.of(id, "draft", [Post("draft", ASSUMED_PUBLIC, None, text=text)], "Draft")
    return Export(_in_scope(account.changed(offers=_DRAFT_OFFERS), options), Tree(()))


def _in_scope(account: Account, options: Options) -> Account:
    # Loose files have no switch: whoever gets one can pass it on.
    if (audience := options.chosen_audience) and not account.is_loose_files:
        account = scope.with_audience(account, audience)
    if not options.start:
        return account
    recent = scope.since(account, options.start.timestamp())
    if (account.posts or account.photos) and not (recent.posts or recent.photos):
        gap = Unread("everything", "older than --since, so nothing was checked")
        return recent.changed(unread=(*recent.unread, gap))
    return recent


def _as_companion(account: Account, options: Options) -> Account:
    """Only what the companion has shown to others, and of that only where and when they were."""
    shown = account.seen_by(Observer.CONTACTS)
    if options.start:
        shown = scope.since(shown, options.start.timestamp())
    return Account(
        shown.id,
        shown.platform,
        shown.title,
        shown.key,
        posts=shown.posts,
        photos=shown.photos,
        tracks=shown.tracks,
        unread=shown.unread,
    )


def _with_gaps_of(companions: tuple[Account, ...], export: Export) -> Export:
    """A companion's unread files leave the audit incomplete, but their names are not ours."""
    gaps = (
        Unread("with", f"{counted(len(other.unread), 'file')} of the companion {other.id} unread")
        for other in companions
        if other.unread
    )
    return Export(export.account.changed(unread=(*export.account.unread, *gaps)), export.tree)
