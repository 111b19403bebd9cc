"""Keeps signals and closed streams from leaving files behind or changing the exit code."""

import errno
import io
import os
import signal
import sys
from pathlib import Path
from typing import Any, TextIO

_STOPS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)
]
_NO_READER = (errno.EPIPE, errno.EBADF, errno.EINVAL)  # Windows says EINVAL for a closed pipe.


def unwind_on_signals() -> None:
    """Being told to stop, or losing the terminal, unwinds as Ctrl-C does."""
    for stop in _STOPS:
        if signal.getsignal(stop) is not signal.SIG_IGN:  # As under `nohup`.
            signal.signal(stop, _interrupt)


def _interrupt(*_: object) -> None:
    # A closing terminal signals twice, and the second must not cut the tidying short.
    for stop in _STOPS:
        signal.signal(stop, lambda *_: None)
    raise KeyboardInterrupt


class _Outlet(io.FileIO):
    """Drops what nobody is left to read. Only a result that could not be stored is an error."""

    def write(self, content: Any) -> int:
        try:
            return super().write(content)
        except OSError as fault:
            is_result = self.fileno() == 1 and fault.errno not in _NO_READER
            # Python flushes once more on exit, which must not fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            if is_result:
                raise
            return len(content)


def tolerate_closed_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        elif mode == "w" and stream is getattr(sys, f"__{name}__") and not _is_console(stream):
            outlet = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
            text = io.TextIOWrapper(outlet, stream.encoding, stream.errors, line_buffering=True)
            setattr(sys, name, text)


def _is_console(stream: TextIO) -> bool:
    """Windows' console takes text through calls of its own."""
    return os.name == "nt" and stream.isatty()
