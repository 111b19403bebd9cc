"""The JSON that scripts rely on."""

import msgspec

from privaudit.model.audit import SCHEMA, Audit, Comparison, Inspection, Verdict
from privaudit.model.copies import Scrubbed


def render_json(result: Audit | Inspection | Scrubbed | Verdict | Comparison) -> str:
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
        document = {**_fields(result.audit), "check": outcome}
    elif isinstance(result, Comparison):
        document = {
            "schema": SCHEMA,
            "masked": result.before.masked and result.after.masked,
            "fixed": result.fixed,
            "remaining": result.remaining,
            "new": result.new,
            "unchecked": [{**_fields(finding), "reason": why} for finding, why in result.unchecked],
            "steps": result.after.plan.steps if result.after.plan else (),
        }
    return msgspec.json.format(msgspec.json.encode(document)).decode() + "\n"


def _fields(struct: msgspec.Struct) -> dict[str, object]:
    fields = msgspec.structs.asdict(struct).items()
    return {name: value for name, value in fields if value is not msgspec.UNSET}
