"""What the commands that open the database have in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.store.database import StorageError
from engine.refusal import Refusal


@contextmanager
def faults_explained() -> Iterator[None]:
    """Turn a fault that the host can mend into a one-line refusal."""
    try:
        yield
    except (StorageError, OSError) as error:
        raise Refusal(str(error)) from None
