"""The posts that a plan takes down, as the input of a bulk-deletion tool."""

import csv
import io
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from privaudit.model.actions import Action, DeletionTool, RecordKind
from privaudit.model.audit import Audit, Pointer, Step
from privaudit.model.errors import UsageError
from privaudit.model.wording import counted, listed
from privaudit.reporters.digest import account_names

FINAL = (
    "Deletion is final: it cannot be undone, and it destroys evidence. Keep your export, and read "
    "the list in `privaudit plan --markdown` first."
)
_PLATFORMS = {DeletionTool.TWEETXER: "x", DeletionTool.SHREDDIT: "reddit"}
_IDS = {
    DeletionTool.TWEETXER: re.compile(r"[0-9]+"),
    DeletionTool.SHREDDIT: re.compile("[a-z0-9]+"),
}


@dataclass(frozen=True)
class DeletionList:
    tool: DeletionTool
    account: str
    """Its name in reports."""
    posts: tuple[Pointer, ...]
    by_hand: int
    """Records to take down that have no id which the tool can use."""


def tool_for(step: Step, audit: Audit) -> DeletionTool | None:
    if step.kind != Action.DELETE:
        return None
    platform = next((a.platform for a in audit.accounts if a.id == step.account), None)
    return next((tool for tool in DeletionTool if _PLATFORMS[tool] == platform), None)


def deletion_list(audit: Audit, tool: DeletionTool, number: int | None = None) -> DeletionList:
    """`number` chooses among accounts on the tool's platform, from 1."""
    steps = [s for s in (audit.plan.steps if audit.plan else ()) if tool_for(s, audit) is tool]
    ids = [account.id for account in audit.accounts if account.platform == _PLATFORMS[tool]]
    if number is not None:
        steps = [step for step in steps if step.account in ids[number - 1 : number]]
    if not steps:
        raise UsageError(
            f"The plan takes down no post that {tool} could delete, so nothing was written. "
            "`privaudit plan` lists its steps."
        )
    if len(chosen := {step.account for step in steps}) > 1:
        choices = listed([f"--account {n}" for n, id in enumerate(ids, 1) if id in chosen])
        raise UsageError(f"{tool} works on one account at a time. Run this with {choices} in turn.")
    records = [record for step in steps for record in step.records]
    usable = [record for record in records if _IDS[tool].fullmatch(record.native_id)]
    if not usable:
        raise UsageError("This audit lacks the posts' own ids. Scan the export again.")
    posts = tuple({(record.kind, record.native_id): record for record in usable}.values())
    name = account_names(audit)[steps[0].account]
    return DeletionList(tool, name, posts, len(records) - len(usable))


def tweetxer_file(chosen: DeletionList) -> str:
    # It works from the end of the list, so the newest post goes first.
    tweets = [{"tweet": {"tweet_id": post.native_id}} for post in chosen.posts]
    return f"window.YTD.tweet_headers.part0 = {json.dumps(tweets)}\n"


def shreddit_files(chosen: DeletionList) -> dict[str, str]:
    """By name. It stops if either is missing."""
    comments = [post for post in chosen.posts if post.kind is RecordKind.COMMENT]
    posts = [post for post in chosen.posts if post.kind is not RecordKind.COMMENT]
    return {"comments.csv": _table(comments, "body"), "posts.csv": _table(posts, "title")}


def _table(posts: Iterable[Pointer], text_column: str) -> str:
    # shreddit 1.1 rejects a row that has only the columns of Reddit's export, but takes one that
    # also has those of Reddit's API. It needs their types, and acts on the id alone.
    stream = io.StringIO()
    writer = csv.writer(stream)
    columns = ["id", "permalink", "date", "subreddit", text_column]
    writer.writerow([*columns, "created_utc", "score", "can_gild", "selftext"])
    for post in posts:
        time = datetime.fromisoformat(post.time) if post.time else datetime.fromtimestamp(0, UTC)
        exported = [post.native_id, post.url, f"{time:%Y-%m-%d %H:%M:%S} UTC", "-", "-"]
        writer.writerow([*exported, int(time.timestamp()), 0, "true", "-"])
    return stream.getvalue()


def instructions(chosen: DeletionList, path: str) -> list[str]:
    """`path` is as a shell takes it."""
    lines = [f"Wrote {counted(len(chosen.posts), 'post')} of {chosen.account} to {path}.", FINAL]
    if chosen.tool is DeletionTool.TWEETXER:
        lines += [
            "1. Sign in to that account in a browser, and open your profile.",
            "2. Paste tweetXer.js from github.com/lucahammer/tweetXer into the browser's console. "
            "Its authors warn that X may ban an account for this.",
            "3. Under Advanced Options, set the number to skip to 0.",
            f"4. Choose {path}, never the export's own file. It starts at once.",
        ]
    else:
        command = f"shreddit --gdpr-export-dir {path} --thing-types posts,comments"
        lines += [
            "1. Set up github.com/andrewbanchich/shreddit for that account.",
            f"2. Rehearse: {command} --dry-run",
            f"3. Delete: {command}",
            "Without --gdpr-export-dir, shreddit deletes everything in the account.",
        ]
    if chosen.by_hand:
        lines.append(f"{counted(chosen.by_hand, 'more item')} must be taken down by hand.")
    return lines
