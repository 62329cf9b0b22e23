"""A campaign's photos and imported sheets, and people's drafts."""

from sqlalchemy import bindparam, func, select, text

from bot.store.base import CAMPAIGN, Queries
from bot.store.checksums import SIZE, checked, with_checksum
from bot.store.database import Database, Rows
from bot.store.tables import campaigns, drafts, files

BYTES_AT_HAND = 2**24
LEAST_BYTES = 2**12
"""What a file counts for however small it is, so that their number has a bound too."""
LARGEST_FILE_AT_HAND = 2**20

FILES = select(files.c.name, files.c.content).where(files.c.campaign_id == CAMPAIGN)
FILE = FILES.where(files.c.name == bindparam("name"))
SIZE_OF_FILES = (
    select(func.sum(func.length(files.c.content) - SIZE))
    .join(campaigns)
    .where(campaigns.c.guild_id == bindparam("guild"))
)
DRAFT = select(drafts.c.content).where(drafts.c.id == bindparam("id"), drafts.c.user_id == bindparam("user"))
# Both databases take these words, but SQLAlchemy has no one way to write them.
SAVE_FILE = text(
    "INSERT INTO files (campaign_id, name, content) VALUES (:campaign_id, :name, :content)"
    " ON CONFLICT (campaign_id, name) DO UPDATE SET content = :content"
)
SAVE_DRAFT = text(
    "INSERT INTO drafts (id, user_id, made_at, content) VALUES (:id, :user, :now, :content)"
    " ON CONFLICT (id) DO UPDATE SET content = :content"
)


class FileQueries(Queries):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._files: dict[tuple[int, str], bytes] = {}
        self._bytes = 0

    async def file(self, campaign: int, name: str) -> bytes | None:
        """Return a stored file, if it is sound. Files never change, so the small ones last used are kept at hand."""
        if (content := self._files.pop((campaign, name), None)) is not None:
            self._files[campaign, name] = content
            return content
        content = self._sound_files(campaign, await self._run(FILE, campaign_id=campaign, name=name)).get(name)
        if content is not None and len(content) <= LARGEST_FILE_AT_HAND and (campaign, name) not in self._files:
            self._files[campaign, name] = content
            self._bytes += max(len(content), LEAST_BYTES)
            while self._bytes > BYTES_AT_HAND:
                self._bytes -= max(len(self._files.pop(next(iter(self._files)))), LEAST_BYTES)
        return content

    async def files(self, campaign: int) -> dict[str, bytes]:
        return self._sound_files(campaign, await self._run(FILES, campaign_id=campaign))

    async def size_of_files(self, guild: int) -> int:
        return int((await self._run(SIZE_OF_FILES, guild=guild))[0][0] or 0)

    async def draft(self, draft: int, user: int) -> bytes | None:
        return next((checked(row[0], draft) for row in await self._look_up(DRAFT, id=draft, user=user)), None)

    async def save_draft(self, draft: int, user: int, now: int, content: bytes) -> None:
        await self._run(SAVE_DRAFT, id=draft, user=user, now=now, content=with_checksum(content, draft))

    def _sound_files(self, campaign: int, rows: Rows) -> dict[str, bytes]:
        sound = {}
        for name, stored in rows:
            if (content := checked(stored, campaign)) is None:
                self.report_damage(campaign, f"the file {name}")
            else:
                sound[name] = content
        return sound
