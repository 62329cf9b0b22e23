"""Threads for slow work, such as pictures and spreadsheets."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

THREADS = 4

# Not asyncio's own threads: they look up Discord's address, which must never queue behind a burst of maps.
_pool = ThreadPoolExecutor(THREADS, "worker")


async def in_worker(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Call a function off the event loop."""
    return await asyncio.get_running_loop().run_in_executor(_pool, work, *arguments)
