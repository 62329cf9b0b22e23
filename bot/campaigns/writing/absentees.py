"""The factions that nobody answers for in person: those away, empty or frozen, and the computer's."""

from collections.abc import Collection
from random import Random

from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import UserId
from bot.campaigns.writing.effects import RevisionEffects
from engine import computer
from engine.audiences import PUBLIC
from engine.game import FactionId
from engine.waiting import debts_of


def absent(campaign: Campaign, frozen: Collection[UserId]) -> list[FactionId]:
    """Return the factions whose defaults apply at once: those away, and those with no member who may answer."""
    desk, game = campaign.desk, campaign.game

    def owes_a_secret(faction: FactionId) -> bool:
        return any(game.seals(prompt.command) for prompt in debts_of(campaign.rules, game, faction))

    def owes_consent(faction: FactionId) -> bool:
        return any(prompt.default and prompt.default.consents for prompt in debts_of(campaign.rules, game, faction))

    able = {f for f in set(desk.seats.values()) if not (frozen and campaign.is_frozen(f, frozen) and owes_a_secret(f))}
    able.update(desk.computers, campaign.run_by_umpire)
    able.difference_update(campaign.away)
    gone = (faction for faction in game.factions if faction not in able)
    # Otherwise any report or forfeit would stand as soon as its victim had gone on holiday.
    return [faction for faction in gone if not owes_consent(faction)]


def foes_of(campaign: Campaign, faction: FactionId) -> list[FactionId]:
    """Return whom a faction seeks to fight in practice: for the computer the learner, and the other way about."""
    computers = campaign.desk.computers
    return [other for other in campaign.game.factions if (other in computers) != (faction in computers)]


def let_a_computer_answer(campaign: Campaign, effects: RevisionEffects, chance: Random) -> bool:
    """Make one move for the computer. In a battle with the learner, it lets them go first."""
    rules, game, computers = campaign.rules, campaign.game, campaign.desk.computers
    for faction in (faction for faction in computers if faction in game.factions):
        battles = [fixture for fixture in rules.fixtures(game, PUBLIC) if fixture.ready and faction in fixture.factions]
        learners = (other for battle in battles for other in battle.factions if other not in computers)
        learner_owes = any(debts_of(rules, game, learner) for learner in learners)
        if not learner_owes and (
            receipt := computer.answer(rules, effects, faction, foes_of(campaign, faction), chance)
        ):
            effects.note_receipt(faction, receipt)
            return True
    return False
