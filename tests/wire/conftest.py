import pytest
import pytest_asyncio

from tests.support.standin.rig import open_rig


@pytest.fixture
async def rig(tmp_path):
    """The stand-in and an empty database, with no bot yet."""
    async with open_rig(tmp_path) as rig:
        yield rig


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    """One bot for a whole module, whose tests each play in a server of their own."""
    async with open_rig(tmp_path_factory.mktemp("wire")) as rig:
        await rig.process().start()
        yield rig
