"""Each folder here is a rule set, and exports it as RULES."""

import importlib
import pkgutil
from functools import cache

from engine.contract import Rules


@cache
def rule_sets() -> dict[str, Rules]:
    """Return every rule set by its key."""
    modules = (importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__))
    return {module.RULES.key: module.RULES for module in modules}
