import asyncio
import threading

from bot.workers import in_worker


async def test_a_burst_of_slow_work_holds_up_no_address_look_up():
    gate = threading.Event()
    burst = asyncio.gather(*(in_worker(gate.wait, 60) for _ in range(40)))
    try:
        await asyncio.sleep(0)
        assert await asyncio.get_running_loop().getaddrinfo("127.0.0.1", 80)
    finally:
        gate.set()
    assert all(await burst)
