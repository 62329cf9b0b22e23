import asyncio

from bot.jobs import Jobs


async def test_a_backlog_waits_to_be_admitted_and_then_each_key_runs_once_in_order():
    done, turns = [], asyncio.Semaphore(0)

    async def work(key):
        done.append(key)

    jobs, tasks = Jobs(work, turns.acquire), len(asyncio.all_tasks())
    for key in [*range(1000), *range(1000)]:
        jobs.wake(key)
    await asyncio.sleep(0)
    assert (done, len(asyncio.all_tasks())) == ([], tasks + 1)
    for _ in range(2000):
        turns.release()
    await jobs.stop(grace=60)
    assert done == list(range(1000))


async def test_stopping_gives_up_on_work_that_outlasts_its_grace():
    begun, tasks = asyncio.Event(), asyncio.all_tasks()

    async def work(key):
        begun.set()
        await asyncio.Future()

    jobs = Jobs(work)
    jobs.wake()
    await begun.wait()
    await jobs.stop(grace=0)
    assert asyncio.all_tasks() == tasks
