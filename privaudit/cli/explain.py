"""Describes rules."""

from typing import Annotated

from typer import Argument

from privaudit.cli.options import PluginNames
from privaudit.cli.output import show
from privaudit.model.errors import UsageError


def _rule_ids() -> list[str]:
    from privaudit.api.plugins import load_plugins

    return sorted(load_plugins().rules)


def explain(
    rule: Annotated[
        str | None, Argument(metavar="[RULE]", hidden=True, autocompletion=_rule_ids)
    ] = None,
    plugins: PluginNames = None,
) -> None:
    """Describe a rule, or without one list them all."""
    from difflib import get_close_matches

    from privaudit.api.plugins import load_plugins
    from privaudit.reporters.terminal import rows, rule_view, text

    rules = load_plugins(plugins or ()).rules
    if rule is None:
        show(rows((text(id, "bold"), text(rules[id].title)) for id in sorted(rules)))
    elif rule.lower() in rules:
        show(rule_view(rules[rule.lower()]))
    else:
        close = "".join(f" Did you mean {id}?" for id in get_close_matches(rule, rules, n=1))
        raise UsageError(f"There is no such rule.{close} `privaudit explain` lists them.")
