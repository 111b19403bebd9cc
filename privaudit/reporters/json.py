"""The JSON that scripts rely on."""

import msgspec

from privaudit.model.audit import Audit, Inspection, Verdict
from privaudit.model.copies import Scrubbed


def render_json(result: Audit | Inspection | Scrubbed | Verdict) -> str:
    document: object = result
    if isinstance(result, Verdict):
        outcome = {
            "exit_code": result.exit_code,
            "observer": result.observer,
            "fail_on": result.fail_on,
            "failing": [finding.fingerprint for finding in result.failing],
            "accepted": result.accepted,
            "ignored": result.ignored,
        }
        document = {**msgspec.structs.asdict(result.audit), "check": outcome}
    return msgspec.json.format(msgspec.json.encode(document)).decode() + "\n"
