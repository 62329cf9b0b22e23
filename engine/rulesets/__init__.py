"""Each folder here is a rule set, and exports it as RULES."""

import importlib
import pkgutil
from dataclasses import replace
from functools import cache

from engine.contract import Rules


@cache
def rule_sets() -> dict[str, Rules]:
    """Return every rule set by its key, and then each one's ready rulebooks by theirs."""
    modules = (importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__))
    found: dict[str, Rules] = {module.RULES.key: module.RULES for module in modules}
    ready = ((key, rules, book) for rules in found.values() for key, book in rules.ready.items())
    return found | {key: replace(rules, **book._asdict()) for key, rules, book in ready}
