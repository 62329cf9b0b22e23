"""What the commands that open the database have in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.settings import Settings
from bot.store.copies import file_of
from bot.store.database import StorageError, read_url
from engine.refusal import Refusal


def existing_database() -> str:
    """Return DATABASE_URL, unless opening it would create a file."""
    url = Settings.load().database_url
    if (file := file_of(read_url(url))) and not file.exists():
        raise Refusal(f"There is no database at {file}. Run this in the bot's folder, or set DATABASE_URL.")
    return url


@contextmanager
def faults_explained() -> Iterator[None]:
    """Turn a fault that the host can mend into a one-line refusal."""
    try:
        yield
    except (StorageError, OSError) as error:
        raise Refusal(str(error)) from None
