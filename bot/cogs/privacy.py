"""/privacy: what is kept, and having it erased."""

from discord import Interaction

from bot.campaigns.privacy import DAYS_KEPT, Privacy
from bot.campaigns.replies import Reply, said
from bot.ui.interactions import campaigns_of, defer
from bot.ui.options import text
from bot.ui.slash import SlashGroup
from engine.refusal import Refusal
from engine.wording import count

WORD = "ERASE"
KEPT = (
    "In each campaign that you are or were part of: your Discord id and display name, your seat, your alert and time "
    "zone choices, and what your faction did. I cannot read your chat.",
    f"A campaign is kept until its coordinator deletes it, or for {DAYS_KEPT} days after its server removes me.",
    "Whoever hosts me can read it all. /privacy erase takes your account out of every campaign. It leaves my daily "
    "backups as they expire, in a week unless my host keeps them longer.",
)
WARNING = (
    "You leave every campaign in every server, as player and as coordinator, and your id and name go from their "
    "histories. A practice campaign that was yours alone is deleted. This cannot be undone.",
    "Your factions stay, with all that was typed for them. One that bears your display name is given another. "
    "Messages already posted in Discord stay too.",
    f"To go ahead, use /privacy erase again, with confirm: {WORD}",
)


def about() -> Reply:
    return Reply([said(*KEPT, title="What I keep")])


async def erase(interaction: Interaction, confirm: str | None = None) -> Reply:
    if confirm is None:
        return Reply([said(*WARNING, title="Erase your account?", colour="orange")])
    if confirm.strip().upper() != WORD:
        raise Refusal(f"Nothing was erased. To go ahead, type {WORD} in confirm.")
    await defer(interaction)
    erased = await Privacy(campaigns_of(interaction).writer).erase(interaction.user.id)
    receipt = f"Your account is erased from {count(erased, 'campaign')}." if erased else "No campaign knows you."
    return Reply([said(f"✅ {receipt} You are welcome back at any time.", colour="green")])


privacy = SlashGroup("privacy", "What Warroom keeps about you")
setup = privacy.setup

privacy.add("about", "What Warroom keeps about you, and for how long", about)
privacy.add(
    "erase",
    "Erase your account from every campaign. Your factions stay",
    erase,
    confirm=text(f"Leave this out to see what would happen. Type {WORD} to go ahead"),
)
