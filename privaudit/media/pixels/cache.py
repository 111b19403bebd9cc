"""The `--cache` folder: one owner-only file for each picture, so a stopped scan loses nothing."""

from pathlib import Path

import msgspec

from privaudit.files import write_private
from privaudit.media.pixels.extractors import Search, Sight
from privaudit.model.errors import UsageError

FORMAT_VERSION = 2
"""Goes up with any change to the layout, or to what is found in a picture."""


class Cache:
    def __init__(self, folder: Path, search: Search) -> None:
        self._folder = folder / f"pixels-v{FORMAT_VERSION}-{search.name}"
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as fault:
            raise UsageError(
                f"Could not use the --cache folder: {fault.strerror}. Choose another place."
            ) from None

    def get(self, key: str) -> Sight | None:
        """A damaged entry counts as missing."""
        try:
            return msgspec.msgpack.decode((self._folder / key).read_bytes(), type=Sight)
        except (OSError, ValueError, msgspec.DecodeError):
            return None

    def put(self, key: str, sight: Sight) -> None:
        write_private(self._folder / key, msgspec.msgpack.encode(sight))
