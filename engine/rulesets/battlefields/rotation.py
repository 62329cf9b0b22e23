"""Who has the Offensive, and how many rounds give every faction its share."""

from collections.abc import Iterator

from engine.game import FactionId
from engine.rulesets.battlefields.settings import USUAL_ROUNDS
from engine.rulesets.battlefields.state import Campaign
from engine.wording import count


def next_offensive(campaign: Campaign) -> FactionId:
    """Return whose turn is next, in the order of joining."""
    if campaign.next_offensive in campaign.realms:
        return campaign.next_offensive
    return min((faction for faction in campaign.realms if faction > campaign.offensive), default=min(campaign.realms))


def planned_rounds(campaign: Campaign) -> int | None:
    """Return the length of a campaign about to start. The usual one is stretched to equal turns."""
    rounds = campaign.settings.rounds
    return _evened(campaign, USUAL_ROUNDS) if rounds == USUAL_ROUNDS else rounds


def describe_turns(campaign: Campaign) -> Iterator[str]:
    """Say how the Offensive is shared out, if the campaign has an end."""
    if not (rounds := campaign.settings.rounds):
        return
    turns, extra = divmod(rounds, len(campaign.factions))
    if not extra:
        yield f"In {count(rounds, 'round')}, each faction has the Offensive {count(turns, 'time')}."
    else:
        short = campaign.names(sorted(campaign.factions)[extra:])
        yield (
            f"In {count(rounds, 'round')}, {short} will have one Offensive fewer than the rest. "
            f"/gm set rounds {_evened(campaign, rounds)} would even that out."
        )


def _evened(campaign: Campaign, rounds: int) -> int:
    return rounds + -rounds % max(1, len(campaign.factions))
