"""The End Phase, up to the spending of Loot: what the battle's result gives and takes."""

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.game import ANNOUNCEMENT, FactionId
from engine.reports import Report
from engine.rulesets.nb.casualties import collect_units
from engine.rulesets.nb.claims import counted_tally
from engine.rulesets.nb.payments import ARMY, EXTRA_LOOT, JOINING_FEE, UNDERDOG, refund
from engine.rulesets.nb.state import BENNIES, LOOT, SPOILS, TERRITORIES, TREASURY, NbGame
from engine.wording import count, listed, possessive

WHO_WON = "Who won"


def close(game: NbGame, effects: Effects) -> None:
    """Apply the tallies and the result, and open the Spoils."""
    battle = game.fight
    if not battle.armies:
        game.record("The battle", "Nobody fielded an army, so it was not fought.")
        effects.open(ANNOUNCEMENT)
        return
    unopposed = len(battle.armies) == 1
    if unopposed:
        battle.tallies = {}
        winners = list(battle.armies)
        _clear_the_field(game, effects)
        # With the invader gone, nobody can ask whose side a lone joiner was on, so the defender has the benefit.
        if battle.kind == "Invasion" and battle.attacker not in battle.armies and battle.host not in battle.forfeited:
            winners = list(dict.fromkeys([*winners, battle.host]))
    else:
        assert battle.outcome is not None
        winners = battle.outcome.winners
        battle.tallies = {faction: counted_tally(game, faction) for faction in battle.tallies}
    for faction, tally in battle.tallies.items():
        effects.pay(faction, BENNIES, tally.bennies_gained, "Bennies spent and earned in battle")
        effects.pay(faction, LOOT, battle.loot_kept(tally), "Loot claimed")
    if winners:
        _reward(game, winners, effects, unopposed)
    else:
        game.give_offence(battle.host)
        game.record(WHO_WON, "💥 It ended in a cataclysm. Nobody wins, and the Loot left on the field is lost.")
    collect_units(game)
    if unopposed:
        lines = [*game.events.get("The battle", []), *game.events[WHO_WON]]
        effects.tell(Report(EVERYONE, f"🏳️ {game.name(winners[0])} is unopposed", lines))
    effects.open(SPOILS)


def _clear_the_field(game: NbGame, effects: Effects) -> None:
    """Take away what only a fight earns. The army that turned up has back the Bennies that it spent on Loot."""
    battle = game.fight
    refund(battle, effects, "Not fought", lambda payment: payment.purpose == UNDERDOG)
    refund(
        battle,
        effects,
        "Not fought",
        lambda payment: payment.purpose == EXTRA_LOOT and payment.faction in battle.armies,
    )
    if battle.loot:
        game.record("The battle", "Nothing was fought, so nobody takes the Loot.")


def _reward(game: NbGame, winners: list[FactionId], effects: Effects, unopposed: bool) -> None:
    battle = game.fight
    lead = _lead(game, winners, effects)
    allies = [faction for faction in winners if faction != lead]
    manner = " unopposed" * unopposed + (f", allied with {game.names(allies)}" if allies else "")
    game.record(WHO_WON, f"🏅 {game.name(lead)} won{manner}.")
    game.give_offence(lead)
    _settle_land(game, winners, lead, effects)
    _share(game, winners, lead, len(battle.armies), "Winning the battle", effects)
    if not unopposed:
        _share_unclaimed_loot(game, allies if allies and lead in (battle.attacker, battle.host) else winners, effects)
        _console_fewest_survivors(game, winners, effects)


def _lead(game: NbGame, winners: list[FactionId], effects: Effects) -> FactionId:
    """Return the ally who takes the territory and the offence."""
    battle = game.fight
    for principal in (battle.attacker, battle.host):
        if principal in winners:
            return principal
    if len(winners) == 1:
        return winners[0]
    most = max(battle.tallies[faction].loot for faction in winners)
    lead, dice = effects.roll_off("lead ally", [faction for faction in winners if battle.tallies[faction].loot == most])
    if dice:
        game.record("The battle", f"The allies rolled for the lead: {dice}.")
    return lead


def _settle_land(game: NbGame, winners: list[FactionId], lead: FactionId, effects: Effects) -> None:
    battle = game.fight
    winner, defender = game.name(lead), game.name(battle.host)
    if battle.kind != "Invasion":
        if battle.kind == "Offense" or game.settings.escapade_territory:
            effects.pay(lead, TERRITORIES, 1, f"Won an {battle.kind_name}")
            game.record(WHO_WON, f"{winner} gains a territory.")
    elif battle.host in winners:
        game.no_escapade_in = game.round + 1
        game.record(WHO_WON, f"🛡️ {possessive(defender)} home base holds.")
        _share(game, winners, lead, _defence_bonus(game, winners), "A successful defence", effects)
    else:
        land = game.territories(battle.host)
        effects.charge(battle.host, TERRITORIES, land, f"Conquered by {winner}")
        effects.pay(lead, TERRITORIES, land, f"Conquered {defender}")
        game.conquered = battle.host
        game.record(WHO_WON, f"💀 {defender} is eliminated, and {winner} takes {TERRITORIES(land)}.")


def _defence_bonus(game: NbGame, defenders: list[FactionId]) -> int:
    rule = game.settings.defence_bonus
    purposes = (JOINING_FEE,) if rule == "fees" else (JOINING_FEE, ARMY)
    return sum(
        payment.amount
        for payment in game.fight.payments
        if payment.purpose in purposes and not (rule == "attackers" and payment.faction in defenders)
    )


def _share(game: NbGame, winners: list[FactionId], lead: FactionId, amount: int, reason: str, effects: Effects) -> None:
    """Split U" evenly, with the remainder to the lead."""
    each, remainder = divmod(amount, len(winners))
    shares = {faction: each + (remainder if faction == lead else 0) for faction in winners}
    for faction, share in shares.items():
        effects.pay(faction, TREASURY, share, reason)
    if amount:
        parts = (f"{TREASURY(share)} to {game.name(faction)}" for faction, share in shares.items() if share)
        game.record("Rewards", f"{reason}: {listed(parts)}.")


def _share_unclaimed_loot(game: NbGame, sharers: list[FactionId], effects: Effects) -> None:
    battle = game.fight
    each, odd = divmod(battle.loot - sum(tally.loot for tally in battle.tallies.values()), len(sharers))
    shares = dict.fromkeys(sharers, each)
    for piece in range(1, odd + 1):
        lucky, dice = effects.roll_off(f"odd Loot {piece}", [faction for faction in sharers if shares[faction] == each])
        shares[lucky] += 1
        game.record("Rewards", f"An odd piece of Loot was rolled for: {dice}.")
    for faction, share in shares.items():
        effects.pay(faction, LOOT, share, "Unclaimed Loot")
    if hauls := [f"{game.name(f)} {game.has(f, LOOT)}" for f in game.factions if game.has(f, LOOT)]:
        game.record("Rewards", f"Loot: {listed(hauls)}.")


def _console_fewest_survivors(game: NbGame, winners: list[FactionId], effects: Effects) -> None:
    battle = game.fight
    survivors = {faction: tally.survivors for faction, tally in battle.tallies.items() if tally.survivors is not None}
    # A lone tally is the fewest if nobody could have had fewer, or if it is a loser's and the winner kept silent.
    if len(survivors) < 2 and 0 not in survivors.values() and set(survivors) <= set(winners):
        return
    fewest = min(survivors.values())
    weakest = [faction for faction in battle.armies if survivors.get(faction) == fewest]
    for faction in weakest:
        effects.pay(faction, BENNIES, len(battle.armies), "Fewest survivors")
    each = " each" if len(weakest) > 1 else ""
    award = f"{BENNIES(len(battle.armies))}{each} to {game.names(weakest)}"
    game.record("Rewards", f"Hardest hit, with {count(fewest, 'survivor')}: {award}.")
