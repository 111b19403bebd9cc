"""Reads what the user supplies beside the exports, for `Scene.supplied`."""

from pathlib import Path
from typing import Any

from privaudit.api.friend_files.graph import read_graph
from privaudit.api.friend_files.labels import labels_path, load_labels
from privaudit.model.errors import UsageError
from privaudit.request import Options


def read_given(options: Options) -> dict[str, Any]:
    given: dict[str, Any] = {} if options.me is None else {"me": str(options.me)}
    if options.risk_thresholds is not None:
        low, high = options.risk_thresholds
        if not 1 <= low <= high <= 100:
            raise UsageError(
                "--risk-thresholds takes two percentages from 1 to 100, the lower first, "
                "like 20 50."
            )
        given["risk_thresholds"] = (low / 100, high / 100)
    if options.graph is not None:
        given["graph"] = read_graph(Path(options.graph))
    path = labels_path(options.labels)
    if options.labels is not None or path.exists():
        given |= {"labels": load_labels(path), "labels_named": options.labels is not None}
    return given
