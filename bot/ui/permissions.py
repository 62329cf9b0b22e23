"""What the bot needs in a campaign's channel, and no more."""

import discord

from bot.ui.interactions import defer
from bot.ui.rejections import FAILURES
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
    if isinstance(interaction.channel, discord.Thread) and not (held.manage_threads or held.administrator):
        await _require_entry(interaction, interaction.channel)


async def _require_entry(interaction: discord.Interaction, thread: discord.Thread) -> None:
    """Commands reach the bot from any thread, and its permissions do not show whether it can post in this one."""
    if thread.locked:
        raise Refusal("This thread is locked, so I cannot post in it. Unlock it, and try again.")
    if thread.is_private():
        await defer(interaction)
        try:
            await interaction.client.fetch_channel(thread.id)
        except (discord.Forbidden, discord.NotFound) as error:
            raise Refusal("I am not in this private thread. Mention me here, which adds me, and try again.") from error
        except FAILURES as error:
            raise Refusal("Discord would not say whether I am in this private thread. Please try again.") from error


def obstacles(application: discord.AppInfo) -> list[str]:
    """Return what must be changed in the application's settings before the bot can work."""
    # Discord may leave the installation contexts out altogether.
    for_users_only = application.user_integration_config and not application.guild_integration_config
    changes = {
        "empty Interactions Endpoint URL, or no command reaches Warroom": application.interactions_endpoint_url,
        "tick Guild Install, or no server can add it": for_users_only,
        "turn off Requires OAuth2 Code Grant, or the invite link adds no bot": application.bot_require_code_grant,
    }
    return [change for change, is_needed in changes.items() if is_needed]
