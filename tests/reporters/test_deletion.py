import csv
import json
import stat

import pytest
from msgspec.structs import replace

import privaudit
from privaudit.model.actions import RecordKind
from privaudit.model.audit import Pointer
from tests.reporters.exports import x_export
from tests.support import write_zip, x_files


def test_tweetxer_gets_only_the_posts_to_take_down(cli, tmp_path):
    cli("scan", x_export(tmp_path / "x.zip"))
    for _ in range(2):
        result = cli("plan", "--for", "tweetxer", "-o", tmp_path / "delete.js")
        assert "Deletion is final" in result.out and "skip to 0" in result.out
    content = (tmp_path / "delete.js").read_text()
    # As TweetXer reads it: the name before the first "= " says what the JSON after it holds.
    cut = content.index("= ")
    assert ".tweet_headers." in content[:cut]
    assert [each["tweet"]["tweet_id"] for each in json.loads(content[cut + 1 :])] == ["101"]
    assert stat.S_IMODE((tmp_path / "delete.js").stat().st_mode) == 0o600


def test_two_accounts_never_share_a_list(cli, tmp_path):
    cli("scan", x_export(tmp_path / "a.zip"), x_export(tmp_path / "b.zip", account_id="2"))
    command = ("plan", "--for", "tweetxer", "-o", tmp_path / "delete.js")
    assert "--account 1 and --account 2" in cli(*command).err
    assert "of X account 2" in cli(*command, "--account", "2").out


@pytest.mark.parametrize("tool", ["tweetxer", "shreddit"])
def test_nothing_is_written_if_nothing_is_to_be_deleted(cli, tmp_path, tool):
    cli("scan", write_zip(tmp_path / "x.zip", x_files()))
    assert cli("plan", "--for", tool, "-o", tmp_path / "out").code == 2
    assert not (tmp_path / "out").exists()
    assert "-o PATH" in cli("plan", "--for", tool).err


def test_shreddit_gets_both_tables_with_bare_ids_and_no_edited_post(cli, tmp_path, sample_audit):
    def step(kind, id):
        time = "2024-03-01T10:00:00Z"
        record = Pointer("a1", f"t1_{id}", time, kind=RecordKind.COMMENT, native_id=id)
        return replace(sample_audit.plan.steps[0], kind=kind, account="a1", records=(record,))

    plan = replace(sample_audit.plan, steps=(step("delete", "k1"), step("reword", "k2")))
    accounts = (replace(sample_audit.accounts[0], platform="reddit"),)
    privaudit.save_audit(replace(sample_audit, accounts=accounts, plan=plan))
    result = cli("plan", "--for", "shreddit", "-o", tmp_path / "my list")
    assert f"shreddit --gdpr-export-dir '{tmp_path / 'my list'}'" in result.out
    tables = {
        path.name: csv.DictReader(path.read_text().splitlines())
        for path in (tmp_path / "my list").iterdir()
    }
    needed = {"id", "permalink", "subreddit", "date", "score", "created_utc", "can_gild"}
    assert needed | {"body"} <= {*tables["comments.csv"].fieldnames}
    assert needed | {"title", "selftext"} <= {*tables["posts.csv"].fieldnames}
    assert [(row["id"], row["created_utc"]) for row in tables["comments.csv"]] == [
        ("k1", "1709287200")
    ]
    assert [*tables["posts.csv"]] == []
