"""The stated limits, each well above the largest real export that we know of."""

from privaudit.model.errors import LimitError

MIB = 2**20
GIB = 2**30

MAX_FOLDER_MEMBERS = 2_000_000
MAX_ARCHIVE_MEMBERS = 500_000
MAX_LISTING_BYTES = 256 * MIB
MAX_WHOLE_READ_BYTES = 1 * GIB
MAX_STREAMED_BYTES = 16 * GIB
MAX_RECORD_BYTES = 16 * MIB
MAX_NESTING = 500

# Deflate shrinks a run of zeros about a thousand times, and real data far less.
MAX_INFLATION = 250
FREE_INFLATED_BYTES = 512 * MIB

_NOT_REAL = "No real export does. Download it again from the platform."


def check_whole_read(size: int) -> None:
    _check_data_file(size, MAX_WHOLE_READ_BYTES)


def check_streamed(size: int) -> None:
    _check_data_file(size, MAX_STREAMED_BYTES)


def _check_data_file(size: int, limit: int) -> None:
    if size > limit:
        raise LimitError(
            f"A data file in the export holds {size / GIB:.1f} GiB, past the limit of "
            f"{limit // GIB} GiB. Request the export again in smaller date ranges."
        )


def check_member_count(count: int, limit: int) -> None:
    if count > limit:
        raise LimitError(
            f"The input holds more than {limit:,} files, the limit. "
            "Name the export's own folder, or the parts as they were downloaded."
        )


def check_listing(size: int) -> None:
    if size > MAX_LISTING_BYTES:
        raise LimitError(
            f"The archive's list of files is past the limit of {MAX_LISTING_BYTES // MIB} MiB. "
            "Name the parts as they were downloaded."
        )


def check_inflation(inflated: int, packed: int) -> None:
    if inflated > FREE_INFLATED_BYTES + MAX_INFLATION * packed:
        raise LimitError(
            f"The archive unpacks to more than {MAX_INFLATION} times its size, the limit. "
            + _NOT_REAL
        )


def check_record(size: int) -> None:
    if size > MAX_RECORD_BYTES:
        raise LimitError(
            f"The input holds a record past the limit of {MAX_RECORD_BYTES // MIB} MiB. {_NOT_REAL}"
        )


def too_deep() -> LimitError:
    return LimitError(
        f"The input holds data nested more than {MAX_NESTING} levels deep, the limit. {_NOT_REAL}"
    )
