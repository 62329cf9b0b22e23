import pytest
import pytest_asyncio

from tests.support.process_harness import open_wire


@pytest.fixture
async def wire(tmp_path):
    """The stand-in and an empty database, with no bot yet."""
    async with open_wire(tmp_path) as wire:
        yield wire


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    """One bot for a whole module, whose tests each play in a server of their own."""
    async with open_wire(tmp_path_factory.mktemp("wire")) as wire:
        await wire.process().start()
        yield wire
