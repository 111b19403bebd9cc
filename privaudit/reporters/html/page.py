"""Fills the page's templates. Jinja escapes every value."""

import base64
import hashlib
import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from privaudit.model.audit import Audit, Step
from privaudit.model.charts import MAP_MARK
from privaudit.model.levels import Tier
from privaudit.model.wording import printable
from privaudit.reporters import digest, gaps, pointers, steps
from privaudit.reporters.html import geometry
from privaudit.reporters.topics import topics_of
from privaudit.reporters.verdict import answer_of

_FOLDER = Path(__file__).parent
_CODE = re.compile(r"(`privaudit [^`]+`|(?<![\w-])--[a-z][a-z-]+(?: public| contacts)?)")
_URGENT_TOPICS = 3
# With more posts than this in a plan, its long lists become plain lines, to keep the page small.
_MOST_TICK_BOXES = 8_000
_LONG_LIST = 200


def render_html(audit: Audit) -> str:
    audit = digest.with_names(audit)
    topics, numbered = topics_of(audit), steps.numbered(audit)
    urgent = [topic for topic in topics if topic.tier is Tier.EXPOSED][:_URGENT_TOPICS]
    is_huge = sum(len(each.step.records) for each in numbered) > _MOST_TICK_BOXES
    environment = _environment()
    environment.globals.update(
        audit=audit,
        names=digest.account_names(audit),
        topics=topics,
        numbered=numbered,
        urgent=urgent,
        is_too_long=lambda step: is_huge and len(step.records) > _LONG_LIST,
    )
    style = (_FOLDER / "style.css").read_text("utf-8")
    return environment.get_template("page.html").render(
        answer=answer_of(audit, topics),
        style=Markup(style),
        style_hash=_base64(hashlib.sha256(style.encode()).digest()),
    )


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.globals.update(
        digest=digest,
        gaps=gaps,
        steps=steps,
        pointers=pointers,
        geometry=geometry,
        compact_list=_compact_list,
        MAP_MARK=MAP_MARK,
        ALWAYS_OPEN=4,
        EVIDENCE_BESIDE_PLAN=3,
        EVIDENCE_ALONE=10,
        Tier=Tier,
    )
    environment.filters.update(with_code=_with_code, base64=_base64, lowered=digest.lowered)
    return environment


def _compact_list(step: Step) -> tuple[str, Markup]:
    """What the step's links start with, and a short line for each record."""
    starts = {re.sub(r"[^/]*(/_/[^/]*)?$", "", pointers.link(r)) for r in step.records if r.url}
    prefix = starts.pop() if len(starts) == 1 else ""
    lines = []
    for record in step.records:
        time = pointers.local_time(record)
        name = pointers.link(record).removeprefix(prefix) or record.member
        parts = ("☐", f"{time:%Y-%m-%d %H:%M}" if time else "", name, record.also)
        lines.append(printable(" ".join(filter(None, parts))))
    return prefix, Markup("\n").join(lines)


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _with_code(text: str) -> Markup:
    """Sets commands and options as code."""
    pieces = enumerate(_CODE.split(printable(text)))
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(piece.strip("`")) if n % 2 else piece for n, piece in pieces)
