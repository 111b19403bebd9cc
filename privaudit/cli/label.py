"""Takes the user's ratings of friends of friends."""

import sys
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from privaudit.cli.options import Exports, PluginNames, path_option
from privaudit.cli.output import emit, progress_bar, remark
from privaudit.model.errors import InputError, UsageError
from privaudit.model.wording import counted

if TYPE_CHECKING:
    from privaudit.api.friend_files.rating import RatingBook

_INTRODUCTION = """\
These people are not your friends, but appear with someone who is.
How risky would it be if they saw your posts? Go by your own feeling.

  1 not risky    2 risky    3 very risky    s skip    b back    q stop

Each answer is saved at once, without names. You can stop and carry on later.
"""


def label(
    exports: Exports,
    csv: Annotated[Path | None, path_option(help="Read ratings from a CSV file.")] = None,
    template: Annotated[
        Path | None, path_option(help="Write a CSV file to fill in. It holds names.")
    ] = None,
    count: Annotated[
        int | None, Option(metavar="N", min=1, help="People to rate. Default: up to 60 in all.")
    ] = None,
    graph: Annotated[
        Path | None, path_option(help="A CSV of your friends' friendships and profiles.")
    ] = None,
    labels: Annotated[
        Path | None, path_option(help="Keep the ratings here, where `forget` leaves them.")
    ] = None,
    plugins: PluginNames = None,
) -> None:
    """Rate friends of friends, to learn which friendships expose you."""
    if csv and template:
        raise UsageError("--template writes a file and --csv reads one. Choose one.")
    if not (csv or template or (sys.stdin.isatty() and sys.stdout.isatty())):
        raise UsageError(
            "`label` shows people's names, so it asks only at a terminal. Without one, write a "
            "file with --template FILE, fill in its ratings, and read it with --csv FILE."
        )
    from privaudit.analyzers.friends.supplied import ENOUGH_LABELS, FEWEST_LABELS
    from privaudit.files import refuse_to_touch, write_private

    for target in filter(None, (template, labels)):
        refuse_to_touch(target, exports)
    if template and (template.exists() or template == labels):
        raise UsageError("The --template file exists, and may hold ratings. Choose another name.")
    book = _open_book(exports, graph, labels, plugins or [])
    missing = ENOUGH_LABELS - len(book.ratings)
    count = count or (missing if missing > 0 else FEWEST_LABELS)
    if template:
        chosen = [*islice(book.waiting(), count)]
        # The codes in the file depend on the salt, which has to outlive this run.
        book.rate({})
        write_private(template, book.template(chosen))
        emit(f"Wrote {counted(len(chosen), 'person', 'people')} to rate with 1, 2 or 3.\n")
        remark("Read the file back with --csv. It holds names, so delete it afterwards.")
        return
    if csv:
        book.rate(book.read_csv(csv))
    else:
        with suppress(KeyboardInterrupt, EOFError):
            _ask(book, count)
        emit("\n")
    named = {"--graph": graph, "--labels": labels}
    _sum_up(book, "".join(f" {option} FILE" for option, path in named.items() if path))


def _open_book(
    exports: list[Path], graph: Path | None, labels: Path | None, plugins: list[str]
) -> "RatingBook":
    from privaudit.analyzers.friends.network import network_of
    from privaudit.analyzers.friends.supplied import FEWEST_LABELS
    from privaudit.api.case import open_case
    from privaudit.api.friend_files.labels import labels_path
    from privaudit.api.friend_files.rating import RatingBook
    from privaudit.request import Options

    existing = labels if labels and labels.exists() else None
    options = Options(graph=graph, labels=existing, plugins=plugins, faces=False)
    with progress_bar() as progress, open_case(exports, options, progress) as case:
        (account, *others), given = case.everything.accounts, case.everything.supplied
    if others:
        raise UsageError("Ratings belong to one account. Name only that account's export.")
    network = network_of(account, given.get("graph"))
    if account.unread:
        remark(f"{counted(len(account.unread), 'file')} unread; `privaudit inspect` says why.")
    if len(network.strangers) < FEWEST_LABELS:
        raise InputError(
            f"{account.label} shows {counted(len(network.strangers), 'stranger')} with a mutual "
            f"friend, and it takes {FEWEST_LABELS} ratings to compare friendships. Use an export "
            "with your friends, posts and messages, or add --graph FILE."
        )
    return RatingBook(account, network, labels_path(labels))


def _ask(book: "RatingBook", count: int) -> None:
    emit(_INTRODUCTION)
    waiting, earlier = book.waiting(), len(book.ratings)
    goal = min(earlier + count, len(book.network.strangers))
    shown: list[int] = []
    rated: set[int] = set()
    position = 0
    while len(rated) < count:
        if position == len(shown):
            shown += islice(waiting, 1)
        if position == len(shown):
            emit("\nThere is nobody left to rate.")
            return
        stranger = shown[position]
        name, mutual, facts = book.describe(stranger)
        number = earlier + len(rated.intersection(shown[:position])) + 1
        emit(f"\n[{number} of {goal}] {name}\n  Mutual friends: {mutual}\n")
        emit(f"  About: {facts}\n" if facts else "")
        answer = _answer()
        if answer == "q":
            return
        if answer.isdigit():
            book.rate({stranger: int(answer)})
            rated.add(stranger)
        position = max(position - 1, 0) if answer == "b" else position + 1


def _answer() -> str:
    while (answer := input("  1, 2 or 3? ").strip().lower()) not in ("1", "2", "3", "s", "b", "q"):
        emit("  Type 1 (not risky), 2 (risky), 3 (very risky), s (skip), b (back) or q (stop).\n")
    return answer


def _sum_up(book: "RatingBook", options: str) -> None:
    from privaudit.analyzers.friends.supplied import FEWEST_LABELS

    total = len(book.ratings)
    emit(f"{counted(total, 'rating')} saved for {book.account.title}.\n")
    if total < FEWEST_LABELS:
        emit(f"It takes {FEWEST_LABELS} to compare friendships. Run this again to carry on.\n")
    else:
        emit(f"To see what they show: privaudit scan EXPORT{options}\n")
