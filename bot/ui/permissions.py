"""What the bot needs in a campaign's channel, and no more."""

import discord

from engine.refusal import Refusal
from engine.wording import listed

NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


async def require_permissions(interaction: discord.Interaction) -> None:
    """Refuse to put a campaign where its posts would never appear."""
    if interaction.guild_id is None:
        return
    unneeded = "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    held = interaction.app_permissions
    missing = [name for name, needed in NEEDED if needed and name != unneeded and not getattr(held, name)]
    if missing and not held.administrator:
        names = (name.replace("read_messages", "view_channel").replace("_", " ").title() for name in missing)
        raise Refusal(
            f"To run a campaign here I need {listed(names)}. A server admin can grant that in the channel's settings."
        )
    if isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private():
        # Commands reach the bot from any thread, and its permissions do not show whether it is in this one.
        try:
            await interaction.client.fetch_channel(interaction.channel.id)
        except (discord.Forbidden, discord.NotFound) as error:
            raise Refusal("I am not in this private thread. Mention me here, which adds me, and try again.") from error
