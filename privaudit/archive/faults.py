"""What reading a damaged or unexpected file raises, and how to say so without quoting it."""

import lzma
import struct
import tarfile
import zipfile
import zlib

import msgspec


class UnreadableError(Exception):
    """A file cannot be read. The message is shown to the user, so it quotes nothing."""


_DAMAGED = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError)
_MISSHAPEN = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, SyntaxError)
READ_FAULTS = (
    UnreadableError,
    OSError,
    EOFError,
    RecursionError,
    msgspec.MsgspecError,
    struct.error,
    *_DAMAGED,
    *_MISSHAPEN,
)

_REASONS: tuple[tuple[type[Exception] | tuple[type[Exception], ...], str], ...] = (
    (EOFError, "cut short"),
    (_DAMAGED, "damaged in the archive"),
    (PermissionError, "no permission to read it"),
    (OSError, "could not be read"),
    (RecursionError, "nested too deeply"),
    (UnicodeError, "not UTF-8 text"),
    (msgspec.ValidationError, "layout not recognised"),
    (msgspec.DecodeError, "not valid JSON"),
)


def reason_for(fault: Exception) -> str:
    """Libraries quote the input in their messages, so only the kind of fault is passed on."""
    if isinstance(fault, UnreadableError):
        return str(fault)
    if isinstance(fault, msgspec.DecodeError) and "truncated" in str(fault):
        return "cut short"
    known = (reason for kind, reason in _REASONS if isinstance(fault, kind))
    return next(known, "layout not recognised")
