"""What a member's name says."""

import posixpath
import re

LINK = "a link, which is not followed; name the file or folder that it points to"
SPECIAL = "a device or pipe, not a file"

COPY_MARK = r"(?: ?\(\d+\)|(?: -)? copy(?: \d+)?)"
"""What browsers and file managers add to the name of a second copy."""
VIDEO_EXTENSIONS = "3g2|3gp|avi|m2ts|m4v|mkv|mov|mp4|mpeg|mpg|mts|qt|webm|wmv"

_VIDEO_ENDINGS = tuple(f".{extension}" for extension in VIDEO_EXTENSIONS.split("|"))
# What operating systems leave in folders, and on cards and drives.
_CLUTTER = re.compile(
    r"""/(?: (?:__MACOSX|@eaDir|\.git|\.Spotlight-V100|\.fseventsd|System\ Volume\ Information)/
    | (?:\._[^/]*|\.DS_Store|\.VolumeIcon\.icns|Icon\r|(?:eh)?thumbs(?:_vista)?\.db|desktop\.ini)$
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_ARCHIVE = re.compile(
    r"\.(?:(?:zip|7z|rar|tar|tgz|tar\.(?:gz|bz2|xz|zst))(?:\.\d{3})?|z\d\d)$", re.IGNORECASE
)


def is_clutter(name: str) -> bool:
    return _CLUTTER.search("/" + name) is not None


def is_archive(name: str) -> bool:
    return _ARCHIVE.search(name) is not None


def is_video(name: str) -> bool:
    return name.lower().endswith(_VIDEO_ENDINGS)


def inside_name(name: str) -> str:
    """Nothing is unpacked, so a path that climbs out is harmless, and is read as if it did not."""
    return posixpath.normpath("/" + name.replace("\\", "/")).lstrip("/")
