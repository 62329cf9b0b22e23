"""The End Phase, up to the spending of Loot: what the battle's result gives and takes."""

from engine.audiences import EVERYONE
from engine.game import ANNOUNCEMENT, FactionId
from engine.reports import Report
from engine.rulesets.nb.casualties import collect_units
from engine.rulesets.nb.claims import counted_tally
from engine.rulesets.nb.payments import ARMY, EXTRA_LOOT, JOINING_FEE, UNDERDOG, refund
from engine.rulesets.nb.state import BENNIES, LOOT, SPOILS, TERRITORIES, TREASURY, Campaign
from engine.table import Table
from engine.wording import count, listed, possessive


def close(campaign: Campaign, table: Table) -> None:
    """Apply the tallies and the result, and open the Spoils."""
    battle = campaign.fight
    if not battle.armies:
        campaign.record("The battle", "Nobody fielded an army, so it was not fought.")
        table.open(ANNOUNCEMENT)
        return
    unopposed = len(battle.armies) == 1
    if unopposed:
        battle.tallies = {}
        winners = list(battle.armies)
        _clear_the_field(campaign, table)
        # With the invader gone, nobody can ask whose side a lone joiner was on, so the defender has the benefit.
        if battle.kind == "Invasion" and battle.attacker not in battle.armies and battle.host not in battle.forfeited:
            winners = list(dict.fromkeys([*winners, battle.host]))
    else:
        assert battle.outcome is not None
        winners = battle.outcome.winners
        battle.tallies = {faction: counted_tally(campaign, faction) for faction in battle.tallies}
    for faction, tally in battle.tallies.items():
        table.pay(faction, BENNIES, tally.bennies_gained, "Bennies spent and earned in battle")
        table.pay(faction, LOOT, battle.loot_kept(tally), "Loot claimed")
    if winners:
        _reward(campaign, winners, table, unopposed)
    else:
        campaign.give_offence(battle.host)
        campaign.record(
            "The battle", "💥 It ended in a cataclysm. Nobody wins, and the Loot left on the field is lost."
        )
    collect_units(campaign)
    if unopposed:
        table.tell(Report(EVERYONE, f"🏳️ {campaign.name(winners[0])} is unopposed", list(campaign.events["The battle"])))
    table.open(SPOILS)


def _clear_the_field(campaign: Campaign, table: Table) -> None:
    """Take away what only a fight earns. The army that turned up has back the Bennies that it spent on Loot."""
    battle = campaign.fight
    refund(battle, table, "Not fought", lambda payment: payment.purpose == UNDERDOG)
    refund(
        battle, table, "Not fought", lambda payment: payment.purpose == EXTRA_LOOT and payment.faction in battle.armies
    )
    if battle.loot:
        campaign.record("The battle", "Nothing was fought, so nobody takes the Loot.")


def _reward(campaign: Campaign, winners: list[FactionId], table: Table, unopposed: bool) -> None:
    battle = campaign.fight
    lead = _lead(campaign, winners, table)
    allies = [faction for faction in winners if faction != lead]
    manner = " unopposed" * unopposed + (f", allied with {campaign.names(allies)}" if allies else "")
    campaign.record("The battle", f"🏅 {campaign.name(lead)} won{manner}.")
    campaign.give_offence(lead)
    _settle_land(campaign, winners, lead, table)
    _share(campaign, winners, lead, len(battle.armies), "Winning the battle", table)
    if not unopposed:
        _share_unclaimed_loot(campaign, allies if allies and lead in (battle.attacker, battle.host) else winners, table)
        _console_fewest_survivors(campaign, winners, table)


def _lead(campaign: Campaign, winners: list[FactionId], table: Table) -> FactionId:
    """Return the ally who takes the territory and the offence."""
    battle = campaign.fight
    for principal in (battle.attacker, battle.host):
        if principal in winners:
            return principal
    if len(winners) == 1:
        return winners[0]
    most = max(battle.tallies[faction].loot for faction in winners)
    lead, dice = table.roll_off("lead ally", [faction for faction in winners if battle.tallies[faction].loot == most])
    if dice:
        campaign.record("The battle", f"The allies rolled for the lead: {dice}.")
    return lead


def _settle_land(campaign: Campaign, winners: list[FactionId], lead: FactionId, table: Table) -> None:
    battle = campaign.fight
    winner, defender = campaign.name(lead), campaign.name(battle.host)
    if battle.kind != "Invasion":
        if battle.kind == "Offense" or campaign.settings.escapade_territory:
            table.pay(lead, TERRITORIES, 1, f"Won an {battle.kind}")
            campaign.record("The battle", f"{winner} gains a territory.")
    elif battle.host in winners:
        campaign.no_escapade_in = campaign.round + 1
        campaign.record("The battle", f"🛡️ {possessive(defender)} home base holds.")
        _share(campaign, winners, lead, _defence_bonus(campaign, winners), "A successful defence", table)
    else:
        land = campaign.territories(battle.host)
        table.charge(battle.host, TERRITORIES, land, f"Conquered by {winner}")
        table.pay(lead, TERRITORIES, land, f"Conquered {defender}")
        campaign.conquered = battle.host
        campaign.record("The battle", f"💀 {defender} is eliminated, and {winner} takes {TERRITORIES(land)}.")


def _defence_bonus(campaign: Campaign, defenders: list[FactionId]) -> int:
    rule = campaign.settings.defence_bonus
    purposes = (JOINING_FEE,) if rule == "fees" else (JOINING_FEE, ARMY)
    return sum(
        payment.amount
        for payment in campaign.fight.payments
        if payment.purpose in purposes and not (rule == "attackers" and payment.faction in defenders)
    )


def _share(
    campaign: Campaign, winners: list[FactionId], lead: FactionId, amount: int, reason: str, table: Table
) -> None:
    """Split U" evenly, with the remainder to the lead."""
    each, remainder = divmod(amount, len(winners))
    shares = {faction: each + (remainder if faction == lead else 0) for faction in winners}
    for faction, share in shares.items():
        table.pay(faction, TREASURY, share, reason)
    if amount:
        parts = (f"{TREASURY(share)} to {campaign.name(faction)}" for faction, share in shares.items() if share)
        campaign.record("Rewards", f"{reason}: {listed(parts)}.")


def _share_unclaimed_loot(campaign: Campaign, sharers: list[FactionId], table: Table) -> None:
    battle = campaign.fight
    each, odd = divmod(battle.loot - sum(tally.loot for tally in battle.tallies.values()), len(sharers))
    shares = dict.fromkeys(sharers, each)
    for piece in range(1, odd + 1):
        lucky, dice = table.roll_off(f"odd Loot {piece}", [faction for faction in sharers if shares[faction] == each])
        shares[lucky] += 1
        campaign.record("Rewards", f"An odd piece of Loot was rolled for: {dice}.")
    for faction, share in shares.items():
        table.pay(faction, LOOT, share, "Unclaimed Loot")
    if hauls := [f"{campaign.name(f)} {campaign.has(f, LOOT)}" for f in campaign.factions if campaign.has(f, LOOT)]:
        campaign.record("Rewards", f"Loot: {listed(hauls)}.")


def _console_fewest_survivors(campaign: Campaign, winners: list[FactionId], table: Table) -> None:
    battle = campaign.fight
    survivors = {faction: tally.survivors for faction, tally in battle.tallies.items() if tally.survivors is not None}
    # A lone tally is the fewest if nobody could have had fewer, or if it is a loser's and the winner kept silent.
    if len(survivors) < 2 and 0 not in survivors.values() and set(survivors) <= set(winners):
        return
    fewest = min(survivors.values())
    weakest = [faction for faction in battle.armies if survivors.get(faction) == fewest]
    for faction in weakest:
        table.pay(faction, BENNIES, len(battle.armies), "Fewest survivors")
    each = " each" if len(weakest) > 1 else ""
    award = f"{BENNIES(len(battle.armies))}{each} to {campaign.names(weakest)}"
    campaign.record("Rewards", f"Hardest hit, with {count(fewest, 'survivor')}: {award}.")
