"""The worker: one process for whatever is slow or comes from a stranger, held to a cap on time and on memory.

Unlike a thread it can be measured and stopped, and its death is only a refusal. It starts with the first job, and goes
when it has been idle for a while. bot/admission.py decides who may join its queue.
"""

import asyncio
import ctypes
import logging
import multiprocessing
import os
import platform
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from typing import TypeVar, TypeVarTuple

import psutil
from pebble import ProcessPool

from engine.refusal import Refusal

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

MOST_MEMORY = 224 * 2**20
MOST_KEPT = 160 * 2**20
"""A worker that a job leaves larger than this is replaced, so that the bot has room to load the next."""
MOST_SECONDS = 30
LONGEST_WAIT = 300
"""The seconds for which a job may queue. Discord takes an answer for only 15 minutes."""
IDLE_SECONDS = 60
GLANCE = 0.002
"""The seconds between two looks at the worker's memory."""
M_MMAP_THRESHOLD = -3
BUSY = "Warroom has too many files and pictures in hand just now. Please try again in a few minutes."

bill: ContextVar[list[float]] = ContextVar("bill")
"""Where the seconds that each job takes are noted, without those for which it queues."""
log = logging.getLogger("warroom")
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


class WorkerFault(Exception):
    """A job met a bug. The log says where."""


class _Lost(Exception):
    """The worker did not see a job through, for the reason given."""


class Worker:
    """Does one job at a time, in the order of asking. All but `stop` runs on its one thread."""

    def __init__(self) -> None:
        # Not asyncio's own threads: they look up Discord's address, which must never queue behind a burst of maps.
        self.thread = futures.ThreadPoolExecutor(1, "worker")
        self.process: psutil.Process | None = None
        self._pool: ProcessPool | None = None
        self._idle = threading.Timer(0, self.stop)

    def do(self, job: Callable[[], Result], advice: str, asked_at: float) -> Result:
        if time.perf_counter() - asked_at > LONGEST_WAIT:
            raise Refusal(BUSY)
        self._idle.cancel()
        give_back_memory()
        try:
            if self._pool:
                # What earlier jobs left behind counts towards the cap, so only a fresh worker has the last word.
                with suppress(_Lost):
                    return self._attempt(job)
            return self._attempt(job)
        except (_Lost, TimeoutError) as error:
            why = str(error) if isinstance(error, _Lost) else f"took over {MOST_SECONDS} seconds, which is the limit"
            log.warning("A job of the worker's %s.", why)
            raise Refusal(f"That {why}. {advice}") from None
        finally:
            self._idle = threading.Timer(IDLE_SECONDS, self.stop)
            self._idle.daemon = True
            self._idle.start()

    def stop(self) -> futures.Future[None]:
        """End the process once the jobs already asked for are done. The next job starts another."""
        return self.thread.submit(self._end)

    def _attempt(self, job: Callable[[], Result]) -> Result:
        parcel = [job]
        try:
            pool, process = self._started()
            result: Result = _watched(pool.schedule(_guarded, parcel, timeout=MOST_SECONDS), process).result()
        except WorkerFault as fault:
            log.error("In the worker: %s", fault)
            raise
        except TimeoutError:
            self._end()
            raise
        except MemoryError:
            self._end()
            raise _Lost(f"needed over {MOST_MEMORY // 2**20} MB of memory, which is the limit") from None
        except (OSError, RuntimeError, psutil.Error):  # The process died, could not start, or broke the pool.
            self._end()
            raise _Lost("stopped the process that was working on it, most likely for want of memory") from None
        finally:
            parcel.clear()  # The pool keeps hold of its last task, which may be an upload.
            with suppress(psutil.Error):
                if self.process and self.process.memory_info().rss > MOST_KEPT:
                    self._end()
        return result

    def _started(self) -> tuple[ProcessPool, psutil.Process]:
        if not (self._pool and self.process and self._pool.active):
            self._end()
            # Spawned on every system: a fork would carry the bot's memory, sockets and held locks with it.
            self._pool = ProcessPool(1, initializer=_prepare, context=multiprocessing.get_context("spawn"))
            self.process = psutil.Process(self._pool.schedule(os.getpid).result(MOST_SECONDS))
        return self._pool, self.process

    def _end(self) -> None:
        pool, process, self._pool, self.process = self._pool, self.process, None, None
        if pool:
            pool.stop()  # type: ignore[no-untyped-call]
            if process:
                # The pool would first ask it to go, and give it three seconds more in which to grow.
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            pool.join()
        give_back_memory()


worker = Worker()


async def in_worker(
    work: Callable[[*Arguments], Result], *arguments: *Arguments, advice: str = "Please try again."
) -> Result:
    """Call a function in the worker, or refuse with some advice. It, its arguments and its result must pickle."""
    job, asked_at, seconds = partial(work, *arguments), time.perf_counter(), bill.get([])

    def timed() -> Result:
        began = time.perf_counter()
        try:
            return worker.do(job, advice, asked_at)
        finally:
            seconds.append(time.perf_counter() - began)

    return await asyncio.get_running_loop().run_in_executor(worker.thread, timed)


async def borrow_memory() -> Callable[[], None]:
    """End the worker in its turn, so that the bot can hold as much in its place. Return what lets jobs go on."""
    returned, ended = threading.Event(), worker.stop()
    worker.thread.submit(returned.wait, MOST_SECONDS)
    await asyncio.wrap_future(ended)
    return returned.set


async def in_thread(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Call a function on a thread of its own, which ends with it and so keeps no memory."""
    thread = futures.ThreadPoolExecutor(1)
    outcome = thread.submit(work, *arguments)
    thread.shutdown(wait=False)
    return await asyncio.wrap_future(outcome)


def _watched(outcome: futures.Future[Result], process: psutil.Process) -> futures.Future[Result]:
    """Wait for a job. Its memory is watched from outside, since Windows has no RLIMIT, and macOS enforces none."""
    while not futures.wait([outcome], GLANCE).done:
        if process.memory_info().rss > MOST_MEMORY:
            raise MemoryError
    return outcome


def give_back_memory() -> None:
    """Left to itself, glibc would keep for good as much as each thread has ever held."""
    if _glibc:
        _glibc.mallopt(M_MMAP_THRESHOLD, 2**20)
        _glibc.malloc_trim(0)


def _prepare() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Or NumPy sets aside 40 MB for each core.
    if sys.platform == "linux":
        import resource

        # For when the bot is not there to watch. It is well above the cap, since libraries report it as damage.
        resource.setrlimit(resource.RLIMIT_DATA, (2 * MOST_MEMORY, 2 * MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _guarded(job: Callable[[], Result]) -> Result:
    """Run a job. Of a bug only the type and place go back, since its message may quote a secret."""
    try:
        return job()
    except Refusal as refusal:
        raise Refusal(str(refusal)) from None  # A subclass might not unpickle.
    except MemoryError:
        raise
    except Exception as error:
        raise WorkerFault(f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}") from None
