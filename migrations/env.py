"""Alembic's entry point. The bot brings a connection, and the `alembic` command connects to DATABASE_URL."""

import asyncio

from alembic import command, context
from alembic.util import CommandError
from sqlalchemy import Connection

from bot.settings import Settings
from bot.store.database import StorageError
from bot.store.opening import work_on_schema
from bot.store.tables import metadata
from engine.refusal import Refusal


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True, transactional_ddl=True)
    with context.begin_transaction():
        context.run_migrations()


if context.is_offline_mode():
    raise CommandError("These migrations read the stored campaigns, so they cannot be printed with --sql.")
if context.config.cmd_opts and context.config.cmd_opts.cmd[0] is command.downgrade:
    raise CommandError("There are no downgrades. To go back a release, use the copy made before the upgrade.")
if "connection" in context.config.attributes:
    run(context.config.attributes["connection"])
else:
    try:
        asyncio.run(work_on_schema(Settings.load().database_url, run))
    except (Refusal, StorageError) as error:
        raise CommandError(str(error)) from None
