"""The sealed answers that counted: what each faction's own status showed just before its step closed."""

from collections.abc import Collection, Iterator

from bot.campaigns.state.campaign import Campaign
from engine.audiences import PUBLIC, Viewer
from engine.game import FactionId
from engine.reports import Line, Section


def sealed_answers(campaign: Campaign, answered: Collection[FactionId]) -> Iterator[Section]:
    """Yield what those who answered were shown, and the public was not. Allies shown the same share a section."""
    rules, game = campaign.rules, campaign.game
    public, sections = rules.status(game, PUBLIC), dict[tuple[FactionId, tuple[Line, ...]], list[FactionId]]()
    for faction, profile in game.factions.items():
        own = [line for line in rules.status(game, Viewer(faction, profile.side)) if line not in public]
        if own and faction in answered:
            sections.setdefault((game.allies(faction)[0], tuple(own)), []).append(faction)
    for (_, lines), factions in sections.items():
        yield Section(f"{game.step}: {game.names(factions)}", lines)
