"""Finds each picture's sidecar, whose name Takeout cuts, numbers and translates."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

_LONGEST_STEM = 46
_SUFFIX = ".supplemental-metadata"
_EDITS = (
    "-edited", "-effects", "-smile", "-mix", "-bearbeitet", "-modifié", "-modificato",
    "-ha editado", "-editado", "-editat", "-bewerkt", "-edytowane", "-編集済み",
)  # fmt: skip
_COUNTER = re.compile(r"(.*?)(\(\d+\))?", re.DOTALL)

_Key = tuple[str, str, str]
"""Folder, name and counter."""


def _split(path: str) -> tuple[str, str, str]:
    """Folder, stem and extension. macOS unpacks accents as two characters."""
    folder, _, name = unicodedata.normalize("NFC", path).lower().rpartition("/")
    stem, dot, extension = name.rpartition(".")
    return (folder, stem, dot + extension) if dot else (folder, name, "")


def _uncounted(stem: str) -> tuple[str, str]:
    if not stem.endswith(")"):
        return stem, ""
    name, counter = _COUNTER.fullmatch(stem).groups("")  # type: ignore[union-attr]
    return name, counter


def _sidecar_key(path: str) -> _Key:
    folder, stem, _ = _split(path)
    name, counter = _uncounted(stem)
    before, dot, after = name.rpartition(".")
    return folder, before if dot and _SUFFIX.startswith(dot + after) else name, counter


def _unedited(stem: str) -> str:
    before, dash, after = stem.rpartition("-")
    ending = dash + after
    is_cut = len(stem) >= _LONGEST_STEM and any(edit.startswith(ending) for edit in _EDITS)
    return before if dash and (is_cut or ending in _EDITS) else stem


def _spellings(stem: str) -> Iterator[tuple[str, str]]:
    """The literal name goes first, since "IMG (1).jpg" may be the true title."""
    yield stem, ""
    name, counter = _uncounted(stem)
    yield name, counter
    yield _unedited(name), counter
    if not counter:
        yield _uncounted(_unedited(name))


def pair(media: Iterable[str], sidecars: Iterable[str]) -> dict[str, str]:
    """The sidecar of each media file that has one. Edits and Live clips share their original's."""
    by_key = {_sidecar_key(name): name for name in sidecars}
    pairs: dict[str, str] = {}
    by_stem: dict[tuple[str, str], str] = {}
    alone = []
    for path in media:
        folder, stem, extension = _split(path)
        keys = (
            (folder, title, counter)
            for name, counter in _spellings(stem)
            for title in (name + extension, (name + extension)[:_LONGEST_STEM], name)
        )
        if sidecar := next(filter(None, map(by_key.get, keys)), None):
            pairs[path] = by_stem[folder, stem] = sidecar
        else:
            alone.append((path, folder, stem, extension))
    for path, folder, stem, extension in alone:
        # A clip beside its picture, a Pixel's "a.MP" beside "a.MP.jpg", or a HEIC's edit as JPEG.
        is_clip = extension in (".mp4", ".mov")
        original = stem + extension if extension == ".mp" else _unedited(stem)
        if (is_clip or original != stem) and (sidecar := by_stem.get((folder, original))):
            pairs[path] = sidecar
    return pairs
