"""Streams one of Meta's HTML pages in pieces of whole records, so that memory stays flat."""

import io
import re
from collections.abc import Iterator

from privaudit.archive.faults import UnreadableError
from privaudit.archive.limits import MAX_NESTING, check_record, check_streamed, too_deep
from privaudit.archive.tree import Member

_BLOCK = 1 << 18
_RECORD = re.compile(r'<(?:div|section)\s[^<>]*?class="[^"<>]*(?:_a6-g|uiBoxWhite)')
_MAIN = re.compile(r'role="main"[^<>]*>')
_TEXT = re.compile(r">\s*[^<\s]")
_TRAILER = re.compile(r'<div class="_4t5o"|</main>')
_LINE_BREAK = re.compile(r"<br ?/?> ?")


def is_page(member: Member) -> bool:
    return member.name.lower().endswith(".html")


def top_of(member: Member) -> str:
    """The markup before the first record, which holds nothing that a user wrote."""
    start = member.head(_BLOCK).decode(errors="replace")
    first = _RECORD.search(start)
    return start[: first.start()] if first else start


def pieces(member: Member) -> Iterator[str]:
    """Raises for a page of another layout and, after its last piece, for one that is cut short."""
    check_streamed(member.size)
    with io.TextIOWrapper(member.open(), "utf-8-sig") as stream:
        text = stream.read(_BLOCK)
        first = _RECORD.search(text)
        if first is None:
            _check_empty(text)
        else:
            text = text[first.start() :]
        while block := stream.read(max(_BLOCK, len(text))):
            cut = _last_boundary(text)
            if cut:
                yield _prepared(text[:cut])
            else:
                check_record(len(text))
            text = text[cut:] + block
    is_whole = "</html>" in text.lower()
    if first:
        yield _prepared(text if is_whole else text[: _last_boundary(text)])
    if not is_whole:
        raise EOFError


def _check_empty(text: str) -> None:
    main = _MAIN.search(text)
    if main is None or _TEXT.search(_TRAILER.split(text[main.end() - 1 :])[0]):
        raise UnreadableError("layout not recognised")


def _opened(text: str, start: int, end: int) -> int:
    """How many more boxes open than close between `start` and `end`."""
    opened = text.count("<div", start, end) + text.count("<section", start, end)
    return opened - text.count("</div", start, end) - text.count("</section", start, end)


def _last_boundary(text: str) -> int:
    """Where the last record that is not inside another starts. The text starts with one."""
    end = len(text)
    depth = _opened(text, 0, end)
    while (start := text.rfind("<", 0, end)) > 0:
        depth -= _opened(text, start, end)
        if depth > MAX_NESTING:
            raise too_deep()
        if depth <= 0 and _RECORD.match(text, start):
            return start
        end = start
    return 0


def _prepared(piece: str) -> str:
    # The parser's time grows with the square of the depth.
    if "</div>" * MAX_NESTING in piece or _opened(piece, 0, len(piece)) > MAX_NESTING:
        raise too_deep()
    return _LINE_BREAK.sub("\n", piece)
