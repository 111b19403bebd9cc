"""Saves and loads the user's ratings of strangers."""

import secrets
from pathlib import Path

import msgspec

from privaudit.analyzers.friends.supplied import Labels
from privaudit.api.store import LABELS
from privaudit.files import read_named, state_folder, write_private
from privaudit.model.errors import UsageError
from privaudit.model.filenames import masked_path
from privaudit.request import AnyPath

SCHEMA = 1


def labels_path(named: AnyPath | None) -> Path:
    return state_folder() / LABELS if named is None else Path(named)


def load_or_start(path: Path) -> Labels:
    return load_labels(path) if path.exists() else Labels(SCHEMA, secrets.token_hex(16), {})


def load_labels(path: Path) -> Labels:
    name = masked_path(path.name)
    try:
        document = msgspec.json.decode(read_named(path, "labels file"), type=dict)
        if isinstance(schema := document.get("schema"), int) and schema != SCHEMA:
            raise UsageError(
                f"The labels file {name} has format version {schema}, and this privaudit reads "
                f"version {SCHEMA}. Upgrade privaudit."
            )
        return msgspec.convert(document, Labels)
    except (msgspec.MsgspecError, RecursionError):
        raise UsageError(
            f"{name} is not a labels file, or is damaged. Ratings in a CSV file are read by "
            "`privaudit label EXPORT --csv FILE`, and `privaudit forget` deletes the saved ones."
        ) from None


def save_labels(labels: Labels, path: Path) -> None:
    write_private(path, msgspec.json.encode(labels))
