"""${message}"""

import sqlalchemy as sa
from alembic import op
${imports + "\n" if imports else ""}
revision = "${up_revision}"
down_revision = "${down_revision}"


def upgrade() -> None:
    # SQLite cannot rebuild a table that the view `ledger` reads. For those, drop the view first and create it again.
    ${upgrades or "pass"}
