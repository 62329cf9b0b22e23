"""The Results Phase: losses, who holds each field, who falls back, and who is cut off."""

from collections.abc import Sequence

from engine.game import ANNOUNCEMENT
from engine.rulesets.frontline import losses, postponing, retreats, supply
from engine.rulesets.frontline.ground import TAKEN, engage, hand_over, occupy, record_gains, sides_at
from engine.rulesets.frontline.movement import step_to
from engine.rulesets.frontline.state import VICTORIES, Army, Battle, Campaign
from engine.rulesets.frontline.victory import recount
from engine.table import Table
from engine.wording import count

BATTLES, DESTROYED, CUT_OFF = "Battles", "Destroyed", "Cut off"
HEADINGS = (BATTLES, TAKEN, retreats.HEADING, DESTROYED, CUT_OFF)


def close(campaign: Campaign, table: Table) -> None:
    owners, fields = dict(campaign.owners), set(campaign.battles)
    conclude(campaign, list(campaign.battles.values()), table)
    _trace_lines(campaign)
    engage(campaign)
    occupy(campaign)
    record_gains(campaign, owners, fields)
    for battle in campaign.battles.values():
        battle.waited = True
        campaign.record(BATTLES, f"{battle.place} is undecided, and {postponing.fate(campaign)}.")
    recount(campaign, table, "The battles")
    table.open(ANNOUNCEMENT)


def conclude(campaign: Campaign, battles: Sequence[Battle], table: Table) -> None:
    """Settle some battles together. One without a verdict stays, and any army that has forfeited it leaves."""
    leaving: list[Army] = []
    for battle in battles:
        armies = [campaign.armies[number] for number in battle.armies]
        if battle.verdict is None:
            leaving += [army for army in armies if army.number in battle.forfeited]
        else:
            leaving += [army for army in armies if retreats.leaves(campaign, army)]
            _decide(campaign, battle, table)
    chosen = {number: place for battle in battles for number, place in battle.retreats.items()}
    spared = {number for battle in battles if battle.unfought == "void" for number in battle.armies}
    survivors = [army for army in leaving if army.number in campaign.armies]
    for army in retreats.fall_back(campaign, survivors, chosen, table):
        if army.number in spared:
            _slip_away(campaign, army)
        else:
            destroy(campaign, army, f"has nowhere to fall back from {army.place}")
    for battle in battles:
        if battle.verdict is not None:
            del campaign.battles[battle.place]


def destroy(campaign: Campaign, army: Army, how: str) -> None:
    del campaign.armies[army.number]
    campaign.record(DESTROYED, f"{army.name} {how}.")


def _decide(campaign: Campaign, battle: Battle, table: Table) -> None:
    armies, winner = campaign.fighting(battle), battle.verdict
    if victors := [army for army in armies if army.side == winner]:
        verb = "holds" if campaign.owner(battle.place) == winner else "takes"
        account = f"{campaign.flag(victors[0].side)} {verb} {battle.place}{' by forfeit' * bool(battle.unfought)}."
        hand_over(campaign, victors[0].place, victors[0].side)
        for faction in dict.fromkeys(army.commander for army in victors):
            table.pay(faction, VICTORIES, 1, battle.place)
    else:
        account = f"The battle of {battle.place} is {'void' if battle.unfought == 'void' else 'a draw'}."
    campaign.record(BATTLES, account)
    for army in [] if battle.unfought else armies:
        if army.number in battle.tallies:
            losses.suffer(army, battle.tallies[army.number])
        if not army.units:
            destroy(campaign, army, f"is wiped out at {battle.place}")


def _slip_away(campaign: Campaign, army: Army) -> None:
    """Take an army to the nearest open territory, since a void battle must cost it nothing."""
    present = sides_at(campaign.armies.values())
    for place, steps in campaign.theatre.graph.walk([army.place]):
        if steps and retreats.is_open(campaign, army.side, place, present):
            campaign.record(retreats.HEADING, f"{army.name}: {army.place} → {place}")
            step_to(army, place)
            return


def _trace_lines(campaign: Campaign) -> None:
    """Count another week for each army that is cut off, and refit the others."""
    isolated = supply.isolated(campaign)
    for army in list(campaign.armies.values()):
        if army.number not in isolated:
            if army.cut_off:
                campaign.record(CUT_OFF, f"{army.name} is relieved at {army.place}.")
            army.cut_off = 0
            losses.refit(army)
        elif supply.landing_zone(campaign, army):
            campaign.record(CUT_OFF, f"{army.name} is surrounded at {army.place}, and supplied by its LZ.")
            losses.refit(army)
        elif army.cut_off + 1 >= supply.WEEKS_TO_DESTRUCTION:
            destroy(campaign, army, f"is overrun at {army.place}, after {supply.WEEKS_TO_DESTRUCTION} weeks cut off")
        else:
            army.cut_off += 1
            campaign.record(CUT_OFF, f"{army.name} has been cut off at {army.place} for {count(army.cut_off, 'week')}.")
