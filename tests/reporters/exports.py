"""Small exports with something to find."""

import json

from tests.support import write_zip, x_files

PHONE = "Ring me on 07700 900123"
EMAIL = "Write to me at odhran@example.org"


def x_export(path, texts=("tea", PHONE, "tea"), account_id="1", **files):
    """A tweet a day from 1 November 2023, with ids from 100. A text of None is left out."""
    whole = x_files(account_id, tweets=len(texts))
    head, _, tweets = whole["data/tweets.js"].partition("= ")
    kept = [
        {"tweet": each["tweet"] | {"full_text": text}}
        for each, text in zip(json.loads(tweets), texts, strict=True)
        if text is not None
    ]
    extra = {f"data/{name.replace('_', '-')}.js": content for name, content in files.items()}
    return write_zip(path, whole | {"data/tweets.js": f"{head}= {json.dumps(kept)}"} | extra)
