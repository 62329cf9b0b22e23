"""Run every benchmark, or those named: python -m benchmarks [NAME[:KEY] ...]. Exits 1 if a target is missed."""

import asyncio
import importlib
import pkgutil
import sys
import tempfile

import benchmarks

names = [
    module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name not in ("__main__", "timing")
]
met = []
for name, *keys in (argument.split(":") for argument in sys.argv[1:] or names):
    module = importlib.import_module(f"benchmarks.{name}")
    print(f"\n{name}: {module.__doc__}")
    # Not the system's temporary folder, which may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        met += asyncio.run(module.run(folder, *keys))
sys.exit(not all(met))
