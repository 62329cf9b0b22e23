"""Bringing the tables up to date."""

from collections.abc import Callable
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

import migrations as shipped
from bot.store.database import StorageError

MIGRATIONS = Path(shipped.__file__).parent
SchemaWork = Callable[[Connection], None]


def migrate(connection: Connection, migrations: Path, back_up: Callable[[str], None] | None = None) -> None:
    """Upgrade, in the caller's transaction, which must keep other processes out. `back_up` is given the old schema."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    newest_first = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    schema = MigrationContext.configure(connection).get_current_revision()
    if schema not in (None, *newest_first):
        raise StorageError("a newer Warroom made it")
    if schema is None and inspect(connection).has_table("revisions"):
        raise StorageError("it has lost its schema's number, and needs restoring from a backup")
    if schema != newest_first[0]:
        if schema and back_up:
            back_up(schema)
        command.upgrade(config, "head")
