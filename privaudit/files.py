"""Where privaudit keeps things, and the one way in which it writes a file."""

import codecs
import csv
import mimetypes
import os
import re
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import Enum
from pathlib import Path
from typing import IO

from privaudit.model.errors import UsageError
from privaudit.model.filenames import masked_path

_OUTPUT_HEAD_BYTES = 256
_SPELLINGS = {".jpeg": ".jpg", ".heif": ".heic", ".tiff": ".tif"}
_TICK = re.compile(rb"^[\s>*+-]*\[ *[^\s\]] *\]", re.MULTILINE)


class Output(Enum):
    """What privaudit writes, by how each format of it starts."""

    AUDIT = rb'\{\s*"schema":\s*\d+,\s*"version":'
    BASELINE = rb'\{\s*"version":\s*\d+,\s*"accepted":'
    REPORT = rb"Anyone:|(# )?Privacy audit\s|\s*<!doctype html>\s*<!-- privaudit"
    CHECKLIST = rb'(# )?Privacy plan\s|"?(done\W+step|step\W+when)\W+account\W'
    DELETION_LIST = rb"window\.YTD\.tweet_headers\.part0 = \[\{\Wtweet"


def state_folder() -> Path:
    """Holds everything that `forget` deletes. It may not exist yet."""
    if chosen := os.environ.get("PRIVAUDIT_HOME"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_state_path("privaudit", appauthor=False)


@contextmanager
def private_file(path: Path, durable: bool = True) -> Iterator[IO[bytes]]:
    """A stream that becomes the owner-only file `path` whole, or not at all."""
    try:
        if path.exists() and not path.is_file():
            # Replacing a device or pipe would destroy it; a folder fails here.
            with path.open("wb") as device:
                yield device
            return
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".privaudit-")
        try:
            with os.fdopen(descriptor, "w+b") as stream:
                yield stream
                if durable:
                    stream.flush()
                    os.fsync(descriptor)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as fault:
        raise _unwritable(path, fault) from None


@contextmanager
def private_folder(path: Path, replace_file: bool) -> Iterator[Path]:
    """A folder to fill, which becomes `path` whole or not at all.

    If `path` is named like a zip it becomes one, and if like the folder's only file, that file.
    """
    try:
        _require_free(path, replace_file)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".privaudit-") as holder:
            (draft := Path(holder, "draft")).mkdir(mode=0o700)
            yield draft
            files = sorted(file for file in draft.rglob("*") if file.is_file())
            if path.suffix.lower() == ".zip":
                _write_zip(path, draft, files)
            elif len(files) == 1 and _format_of(path) == _format_of(files[0]):
                files[0].replace(path)
            elif _is_named_like_media(path) and not path.is_dir():
                raise UsageError(_not_one_file(files))
            elif path.is_file():
                raise UsageError("The copy is a folder, and OUT is a file. Choose another name.")
            else:
                if path.is_dir():
                    path.rmdir()
                draft.replace(path)
    except OSError as fault:
        raise _unwritable(path, fault) from None


def _require_free(path: Path, replace_file: bool) -> None:
    name = masked_path(path.name)
    if path.is_dir():
        if any(path.iterdir()):
            raise UsageError(f"The folder {name} is not empty. Choose a new one.")
    elif path.exists() and not (replace_file and path.is_file()):
        raise UsageError(f"{name} already exists. Choose another name, or pass --force.")


def _format_of(path: Path) -> str:
    return _SPELLINGS.get(path.suffix.lower(), path.suffix.lower())


def _is_named_like_media(path: Path) -> bool:
    media_type, _ = mimetypes.guess_type(path.name, strict=False)
    return (media_type or "").startswith(("image/", "video/"))


def _not_one_file(files: list[Path]) -> str:
    if len(files) == 1:
        return f"The copy is a {files[0].suffix} file. End OUT with that, or name a folder."
    return f"The copy has {len(files):,} files, and OUT names one. Name a folder or a .zip."


def _write_zip(path: Path, folder: Path, files: list[Path]) -> None:
    with private_file(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        for file in files:
            packing = zipfile.ZIP_DEFLATED if file.suffix == ".json" else zipfile.ZIP_STORED
            archive.write(file, file.relative_to(folder), packing)


def _unwritable(path: Path, fault: OSError) -> UsageError:
    name = masked_path(path.name)
    return UsageError(f"Could not write {name}: {fault.strerror}. Choose another place.")


def write_private(path: Path, content: bytes) -> None:
    with private_file(path) as stream:
        stream.write(content)


def read_named(path: Path, what: str) -> str:
    """The text of a file that an option names. `what` is its role, such as "policy"."""
    name = masked_path(path.name)
    try:
        return path.read_text("utf-8-sig")
    except OSError as fault:
        raise UsageError(
            f"Could not read the {what} {name}: {fault.strerror}. Check the path."
        ) from None
    except UnicodeError:
        raise UsageError(f"The {what} {name} is not UTF-8 text. Save it as UTF-8.") from None


def refuse_to_touch(target: Path, inputs: Iterable[Path]) -> None:
    """Inputs are only read, and an export's folder is never added to."""
    if any(target.resolve().is_relative_to(path.resolve()) for path in inputs):
        raise UsageError(
            f"Writing {masked_path(target.name)} would change one of your inputs. "
            "Choose a place outside them."
        )


def refuse_to_overwrite(
    target: Path, inputs: Iterable[Path], kind: Output, force: bool = False
) -> None:
    """An output may replace an earlier output, and nothing else.

    A baseline or a ticked checklist holds the user's own work, so it gives way only to its own
    `kind`, and only with `force`.
    """
    refuse_to_touch(target, inputs)
    name = masked_path(target.name)
    try:
        if not target.is_file():
            return
        with target.open("rb") as stream:
            start = stream.read(_OUTPUT_HEAD_BYTES).removeprefix(codecs.BOM_UTF8)
            if not start.strip():
                return
            found = next((each for each in Output if re.match(each.value, start)), None)
            is_ticked = found in (Output.REPORT, Output.CHECKLIST) and _is_ticked(
                start + stream.read()
            )
    except OSError as fault:
        raise _unwritable(target, fault) from None
    if found is None:
        raise UsageError(
            f"{name} exists, and privaudit did not write it. "
            "Choose another name, or delete it first."
        )
    if (is_ticked or found is Output.BASELINE) and not (force and found is kind):
        what = "a checklist that you have worked on" if is_ticked else "a baseline"
        way_out = ", or pass --force to replace it" if found is kind else ""
        raise UsageError(f"{name} is {what}. Choose another name{way_out}.")


def _is_ticked(content: bytes) -> bool:
    """In a CSV file, a filled first column, an added column or another separator counts."""
    if not re.match(rb'"?(done|step)', content):
        return bool(_TICK.search(content))
    try:
        header, *rows = filter(None, csv.reader(content.decode(errors="replace").splitlines()))
    except csv.Error:
        return True
    return header[-1] != "how" or any(row[0] or len(row) != len(header) for row in rows)
