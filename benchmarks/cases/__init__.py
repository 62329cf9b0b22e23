"""Each module here is a case, which runs by its name. Its `async def run(bench)` yields a Row for each target."""

import importlib
import pkgutil

USUAL = ("bid", "turn", "club", "fog", "commands", "maps", "process")
"""Those that run when none is named."""


def names():
    return [module.name for module in pkgutil.iter_modules(__path__)]


def load(name):
    return importlib.import_module(f"{__name__}.{name}")
