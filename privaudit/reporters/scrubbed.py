"""What `scrub` wrote, left out, and found on checking its own work."""

from collections import defaultdict
from collections.abc import Iterator

from rich.console import Group, RenderableType

from privaudit.model.copies import COPY_FILE, Scrubbed
from privaudit.model.wording import counted, listed
from privaudit.reporters import digest
from privaudit.reporters.terminal import bullets, findings_view, gaps, heading, text

_POSTS_SHOWN = 30


def scrubbed_view(result: Scrubbed) -> Group:
    return Group(*_parts(result))


def _parts(result: Scrubbed) -> Iterator[RenderableType]:
    audit = digest.with_names(result.audit)
    (copy,) = audit.accounts
    is_photos = copy.platform == "photos"
    contents = counted(result.files, "file") if is_photos else digest.account_contents(copy)
    yield text(f"Wrote a cleaned copy: {contents}.", "bold")
    done = [f"{what}: {counted(n, 'record')}" for what, n in result.changes.items()]
    if result.painted:
        done.append(f"Writing or codes painted over: {counted(result.painted, 'picture')}")
    if done:
        yield bullets(done)
    if result.left_out:
        yield heading("Missing from the copy")
        yield bullets(_left_out(result))
    yield heading("What the copy still gives away")
    if concerns := digest.concerns(audit):
        yield findings_view(concerns, audit, full=False)
    yield bullets(_cautions(result, is_photos))
    yield from gaps(audit)


def _left_out(result: Scrubbed) -> Iterator[str]:
    members = defaultdict(list)
    for item in result.left_out:
        members[item.reason].append(item.member)
    return (f"Left out ({reason}): {listed(names)}" for reason, names in members.items())


def _review(result: Scrubbed) -> str:
    ids = list(result.review[:_POSTS_SHOWN])
    if others := len(result.review) - len(ids):
        ids.append(f"{others:,} more (--json lists them)")
    names = "--reveal lists the names."
    if result.revealed:
        names = f"The names: {listed(result.revealed['names'])}."
    return (
        f"Review {counted(len(result.review), 'post')} that may still name a person or a place, "
        f"by id in {COPY_FILE}: {listed(ids)}. {names}"
    )


def _cautions(result: Scrubbed, is_photos: bool) -> Iterator[str]:
    if result.review:
        yield _review(result)
    if not is_photos:
        yield (
            "Its text is word for word, so one search can find the original post and the account. "
            "Read it before you hand it over."
        )
    if result.accounts > 1:
        yield f"It shows that the {result.accounts} exports are one person's."
    if result.faces_covered:
        yield "Small, turned or half-hidden faces can be missed. Look through the pictures."
    elif result.files:
        yield "Pictures still show faces and views. --cover-faces paints over the faces."
