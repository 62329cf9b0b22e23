"""The real worker process: its caps, its death, and what it is for."""

import asyncio
import io
import operator
import os
import time

import pytest
from PIL import Image

from bot import photos, workers
from bot.workers import MOST_MEMORY, WorkerFault, in_worker, worker
from engine.refusal import Refusal, require_within
from tests.heavy import jobs, samples
from tests.support.standin.world import until


async def test_jobs_share_one_other_process():
    assert await in_worker(os.getpid) == await in_worker(os.getpid) != os.getpid()


async def test_a_refusal_comes_back_as_it_is():
    with pytest.raises(Refusal, match=r"^A bid must be from 1 to 3, not 9\.$"):
        await in_worker(require_within, 9, 1, 3, "A bid")


async def test_a_bug_is_logged_with_its_place_and_without_its_message(caplog):
    with pytest.raises(WorkerFault):
        await in_worker(operator.getitem, {}, "a secret")
    assert ("KeyError" in caplog.text, "_guarded" in caplog.text, "a secret" in caplog.text) == (True, True, False)


@pytest.mark.parametrize("size", [MOST_MEMORY + 2**20, 2**40], ids=["watched", "at once"])
async def test_a_job_past_the_memory_cap_is_refused_and_the_next_is_done(size):
    with pytest.raises(Refusal, match=r"^That needed over 224 MB of memory, which is the limit\. Send less\.$"):
        await in_worker(jobs.hold, size, 60, advice="Send less.")
    assert await in_worker(abs, -1) == 1


async def test_a_job_is_not_blamed_for_what_earlier_ones_left_behind():
    await asyncio.wrap_future(worker.stop())
    first = await in_worker(jobs.hold, MOST_MEMORY // 3, 0)
    assert await in_worker(os.getpid) == first
    assert await in_worker(jobs.hold, MOST_MEMORY * 2 // 3, 1) != first


async def test_a_worker_that_is_left_large_is_replaced():
    assert await in_worker(jobs.hold, workers.MOST_KEPT, 0) != await in_worker(os.getpid)


async def test_a_job_past_the_time_cap_is_stopped(monkeypatch):
    await in_worker(os.getpid)
    process = worker.process
    monkeypatch.setattr(workers, "MOST_SECONDS", 0.2)
    with pytest.raises(Refusal, match=r"took over 0\.2 seconds"):
        await in_worker(time.sleep, 60)
    assert not process.is_running()


async def test_a_death_is_a_refusal_and_the_jobs_behind_it_are_done():
    died, done = await asyncio.gather(in_worker(os._exit, 1), in_worker(abs, -1), return_exceptions=True)
    assert (type(died), "stopped the process" in str(died), done) == (Refusal, True, 1)


async def test_a_worker_killed_while_idle_costs_nobody_their_job():
    await in_worker(os.getpid)
    worker.process.kill()
    assert await in_worker(len, bytes(2**20)) == 2**20


async def test_an_idle_worker_goes(monkeypatch):
    await in_worker(os.getpid)
    process = worker.process
    monkeypatch.setattr(workers, "IDLE_SECONDS", 0)
    await in_worker(os.getpid)
    await until(lambda: not process.is_running())


async def test_a_job_that_has_waited_too_long_to_be_answered_is_not_done(monkeypatch):
    monkeypatch.setattr(workers, "LONGEST_WAIT", 0)
    with pytest.raises(Refusal, match="too many files and pictures in hand"):
        await in_worker(abs, -1)


async def test_a_burst_of_jobs_holds_up_no_address_look_up(tmp_path):
    burst = asyncio.gather(*(in_worker(jobs.wait_for, tmp_path / "go") for _ in range(40)))
    try:
        await asyncio.sleep(0)
        assert await asyncio.get_running_loop().getaddrinfo("127.0.0.1", 80)
    finally:
        (tmp_path / "go").touch()
    await burst


@pytest.mark.parametrize(
    ("size", "kind", "mode"),
    [
        (samples.PHONE, "JPEG", "RGB"),
        ((4032, 3024), "WEBP", "RGB"),
        (samples.A2, "JPEG", "RGB"),
        (samples.A2, "PNG", "RGBA"),
    ],
)
async def test_a_phone_photo_and_an_a2_map_are_taken(size, kind, mode):
    photo = await in_worker(photos.shrink, samples.picture(size, kind, mode))
    assert (max(Image.open(io.BytesIO(photo)).size), photos.original_size(photo)) == (photos.LONGEST_SIDE, size)


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "seen"),
    [
        ("PNG", "I;16", 0x4040, (64, 64, 64)),
        ("WEBP", "RGB", (200, 100, 0), (200, 100, 0)),
        ("WEBP", "RGBA", (0, 0, 0, 0), (255, 255, 255)),
    ],
)
def test_a_picture_keeps_its_colours(kind, mode, colour, seen):
    Image.new(mode, (40, 40), colour).save(file := io.BytesIO(), kind)
    assert Image.open(io.BytesIO(photos.shrink(file.getvalue()))).getpixel((20, 20)) == pytest.approx(seen, abs=4)


async def test_no_job_is_done_while_the_bot_has_borrowed_the_workers_memory():
    await in_worker(os.getpid)
    give_back = await workers.borrow_memory()
    job = asyncio.ensure_future(in_worker(operator.add, 1, 2))
    await asyncio.sleep(0.2)
    assert (worker.process, job.done()) == (None, False)
    give_back()
    assert await job == 3


async def test_a_small_file_of_too_many_pixels_is_refused():
    with pytest.raises(Refusal, match=r"memory.*fewer pixels"):
        await in_worker(photos.shrink, samples.picture((10_000, 6000), "PNG"), advice=photos.SEND_LESS)
