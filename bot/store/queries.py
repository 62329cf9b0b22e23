"""The store as the rest of the bot sees it."""

from bot.store.commits import Commits
from bot.store.deliveries import DeliveryQueries
from bot.store.files import FileQueries
from bot.store.finding import FindingQueries
from bot.store.revisions import RevisionQueries
from bot.store.rows import Listing, Revision, Stored

__all__ = ["Listing", "Revision", "Store", "Stored"]


class Store(RevisionQueries, Commits, FileQueries, DeliveryQueries, FindingQueries):
    """Campaigns as numbered revisions, and what is kept beside them. Everything is checked for damage as it is read."""
