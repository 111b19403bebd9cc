"""Opens a CSV file that an option names."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from privaudit.archive.faults import UnreadableError
from privaudit.files import read_named
from privaudit.importers.common.tables import Table, read_table
from privaudit.model.errors import LimitError, UsageError
from privaudit.model.filenames import masked_path

MAX_MEGABYTES = 100


@contextmanager
def named_table(path: Path, what: str, layout: str, *needed: str) -> Iterator[Table]:
    """An `UnreadableError` inside becomes a message that ends with the `layout` to use."""
    name = masked_path(path.name)
    if path.is_file() and path.stat().st_size > MAX_MEGABYTES * 1_000_000:
        raise LimitError(
            f"The {what} {name} is over {MAX_MEGABYTES} MB. Keep only your friends and theirs."
        )
    try:
        yield read_table(read_named(path, what), *needed)
    except UnreadableError as fault:
        raise UsageError(f"Could not use the {what} {name} ({fault}). {layout}") from None
