"""The order of play: Declaration, Offence, Muster, Battle, Spoils, Announcement."""

from collections.abc import Iterator

from engine.game import ANNOUNCEMENT, COORDINATOR, SETUP, FactionId
from engine.names import LONGEST_NAME
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.reports import Line, Strong
from engine.rulesets.nb import awards, battle, claims, declaration, muster, offence, reserve, setup, spoils, trades
from engine.rulesets.nb.commands import Pass
from engine.rulesets.nb.state import BATTLE, DECLARATION, MUSTER, OFFENCE, SPOILS, TERRITORIES, TREASURY, Campaign
from engine.table import Table

PROMPTS = {
    SETUP: setup.prompts,
    DECLARATION: declaration.prompts,
    OFFENCE: offence.prompts,
    MUSTER: muster.prompts,
    BATTLE: battle.prompts,
    SPOILS: spoils.prompts,
}
CLOSINGS = {
    DECLARATION: declaration.close,
    OFFENCE: offence.close,
    MUSTER: muster.close,
    BATTLE: awards.close,
    SPOILS: spoils.close,
}
PASSES = {DECLARATION: declaration.declare_nothing, SPOILS: spoils.convert}


def admit(campaign: Campaign, faction: FactionId, table: Table) -> None:
    campaign.reserves[faction] = []
    hero = f"Hero of {campaign.name(faction)}"
    reserve.recruit(campaign, faction, "Hero", hero if len(hero) <= LONGEST_NAME else "Hero", None)
    if campaign.step != SETUP:
        _endow(campaign, faction, table)


def start(campaign: Campaign, table: Table) -> list[Line]:
    campaign.endowment = campaign.settings.starting_treasury
    for faction in campaign.factions:
        _endow(campaign, faction, table)
    lines: list[Line] = [f"Each faction has a home base, a Hero and {TREASURY(campaign.endowment)}."]
    lines += setup.settle(campaign, table)
    if named := campaign.settings.first_offensive:
        try:
            first = campaign.find(named)
        except Refusal as refusal:
            raise Refusal(f"The setting first_offensive needs changing. {refusal}") from refusal
    else:
        first, dice = table.roll_off("first offensive", list(campaign.factions))
        lines.append(f"Rolled for the first offence: {dice}.")
    campaign.give_offence(first)
    return lines


def open_round(campaign: Campaign, table: Table) -> list[Line]:
    campaign.battle = campaign.target = campaign.conquered = None
    campaign.handed_over = False
    table.open(DECLARATION, sealed=True)
    lines: list[Line] = [(Strong(campaign.name(campaign.offensive)), " has the offence. First, everyone declares.")]
    return [*lines, "This is the last round."] if campaign.round == campaign.settings.end_rounds else lines


def prompts(campaign: Campaign, actor: FactionId) -> Iterator[Prompt]:
    if campaign.step != ANNOUNCEMENT and (actor != COORDINATOR or campaign.step == BATTLE):
        yield from PROMPTS[campaign.step](campaign, actor)
    if campaign.step in (MUSTER, BATTLE):
        yield from claims.prompts(campaign, actor)
    if campaign.step != SETUP and actor != COORDINATOR:
        yield from trades.prompts(campaign, actor)


def known_debts(campaign: Campaign, actor: FactionId) -> list[Prompt] | None:
    if campaign.step != DECLARATION:
        return None
    return [] if actor in campaign.declarations or actor == COORDINATOR else [declaration.OWED]


def take_no_action(campaign: Campaign, faction: FactionId, command: Pass, table: Table) -> str:
    if campaign.step == OFFENCE and faction == campaign.offensive:
        raise Refusal("The Offensive Player cannot pass. Attack, or hand the offence over.")
    if campaign.step == MUSTER:
        return muster.stay_out(campaign, faction, command.by_default, table)
    if campaign.step not in PASSES:
        raise Refusal(f"There is nothing to pass on in the {campaign.step} step.")
    return PASSES[campaign.step](campaign, faction, table)


def close(campaign: Campaign, table: Table) -> None:
    CLOSINGS[campaign.step](campaign, table)
    trades.void_illegal(campaign, table)


def _endow(campaign: Campaign, faction: FactionId, table: Table) -> None:
    table.pay(faction, TERRITORIES, 1, "Home base")
    table.pay(faction, TREASURY, campaign.endowment or campaign.settings.starting_treasury, "Starting treasury")
