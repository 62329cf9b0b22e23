"""The Declaration: one sealed window for Invasions and Escapade bids."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from engine.audiences import EVERYONE
from engine.fields import Field, Number
from engine.game import FactionId
from engine.prompts import Default, Prompt
from engine.refusal import Refusal
from engine.reports import Line, Report, Section, row
from engine.rulesets.nb.commands import Bid, Invade, Pass
from engine.rulesets.nb.holds import SMALLEST_ARMY, invasion_fee, needed_to_declare, require_spare, spare
from engine.rulesets.nb.payments import pay_toward
from engine.rulesets.nb.state import (
    BENNIES,
    DECLARATION,
    FIGURES,
    MUSTER,
    OFFENCE,
    TERRITORIES,
    TREASURY,
    Battle,
    Campaign,
    Declaration,
)
from engine.rulesets.nb.targets import find_target, pick_by_strength, require_budget
from engine.table import Table

FEWEST_BIDDERS = 2
PASS = Default(Pass(), "no declaration")
OWED = Prompt("Pass", Pass, owed="declare", default=PASS, aside=True)


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    answered, earlier = faction in campaign.declarations, campaign.declarations.get(faction, Declaration())
    solvent = campaign.has(faction, TREASURY) >= invasion_fee(campaign, faction) + SMALLEST_ARMY
    if solvent and campaign.targets(faction):
        yield Prompt(
            "Invade",
            Invade,
            lambda _: _invasion_fields(campaign, faction, earlier),
            aside=answered,
            revises=earlier.target is not None,
        )
    if can_bid(campaign, faction) and escapade_possible(campaign):
        yield Prompt(
            "Bid", Bid, lambda _: [_bid_field(campaign, faction, earlier)], aside=answered, revises=earlier.bid > 0
        )
    yield replace(OWED, owed="") if answered else OWED


def can_bid(campaign: Campaign, faction: FactionId) -> bool:
    means = campaign.has(faction, BENNIES) > 0 and campaign.has(faction, TREASURY) >= SMALLEST_ARMY
    return means and not _bar_to_bidding(campaign, faction)


def escapade_possible(campaign: Campaign) -> bool:
    """Tell whether two factions could bid. With fewer, a bid would only be thrown away."""
    bidders = (faction for faction in campaign.factions if can_bid(campaign, faction))
    return len(list(islice(bidders, FEWEST_BIDDERS))) == FEWEST_BIDDERS


def invade(campaign: Campaign, faction: FactionId, command: Invade, table: Table) -> str:
    campaign.require_step(DECLARATION, "Declaring an Invasion")
    target = find_target(campaign, faction, command.target, "invade")
    if command.budget is not None:
        require_budget(campaign, command.budget)
    return _declare(campaign, faction, Declaration(target, command.budget), "An Invasion, with the smallest army,")


def bid(campaign: Campaign, faction: FactionId, command: Bid, table: Table) -> str:
    campaign.require_step(DECLARATION, "Bidding")
    if bar := _bar_to_bidding(campaign, faction):
        raise Refusal(f"{bar} You can invade or pass.")
    if command.bennies < 1:
        raise Refusal("A bid is at least 1 Benny. To bid nothing, pass.")
    require_spare(campaign, faction, BENNIES, command.bennies, "That bid")
    if _could_lead_to_escapade(campaign, faction, command.bennies):
        table.advice = "Unless somebody invades, the bid is spent, even if nobody else bids."
    else:
        table.warn(
            f"As things stand no Escapade can come of that bid: it takes two bidders, and a top bid of at least "
            f"its bidder's territories. Unless somebody invades, you lose {BENNIES(command.bennies)} for nothing."
        )
    return _declare(campaign, faction, Declaration(bid=command.bennies), "The smallest army for an Escapade")


def declare_nothing(campaign: Campaign, faction: FactionId, table: Table) -> str:
    return _declare(campaign, faction, Declaration(), "")


def describe(campaign: Campaign, declaration: Declaration) -> str:
    """Put a declaration into words, for its owner."""
    if declaration.target is not None:
        budget = f", with a budget of {TREASURY(declaration.budget)}" if declaration.budget else ""
        return f"invade {campaign.name(declaration.target)}{budget}"
    return f"bid {BENNIES(declaration.bid)} on an Escapade" if declaration.bid else "pass"


def close(campaign: Campaign, table: Table) -> None:
    """Reveal the Invasion if there is one, and otherwise the bids."""
    # In the factions' order, not the order of answering.
    declarations = {faction: campaign.declarations[faction] for faction in campaign.factions}
    campaign.declarations = {}
    if invaders := {faction: answer for faction, answer in declarations.items() if answer.target is not None}:
        campaign.battle = _launch_invasion(campaign, invaders, table)
    else:
        bids = {faction: answer.bid for faction, answer in declarations.items() if answer.bid}
        campaign.battle = _settle_escapade(campaign, bids, table)
    table.open(MUSTER if campaign.battle else OFFENCE)


def void_illegal(campaign: Campaign, table: Table) -> None:
    """Turn each declaration that can no longer stand into a pass. To owe an answer again would give it away."""
    for faction, declaration in campaign.declarations.items():
        needs = needed_to_declare(campaign, faction, declaration)
        if (
            any(amount > spare(campaign, faction, FIGURES[name]) for name, amount in needs.items())
            or (declaration.target is not None and declaration.target not in campaign.targets(faction))
            or (declaration.bid and _bar_to_bidding(campaign, faction))
        ):
            campaign.declarations[faction] = Declaration()
            text = f"You can no longer {describe(campaign, declaration)}. It counts as a pass unless you declare again."
            table.note_loss(faction, text)
            table.whisper(faction, "Your declaration is void", text)


def _bar_to_bidding(campaign: Campaign, faction: FactionId) -> str:
    if campaign.no_escapade_in == campaign.round:
        return "There is no Escapade in the round after a successful defence."
    if faction == campaign.offensive and not campaign.settings.offensive_may_bid:
        return "The Offensive Player cannot bid on an Escapade."
    return ""


def _could_lead_to_escapade(campaign: Campaign, faction: FactionId, bennies: int) -> bool:
    """Tell, from public figures alone, whether a rival could make a second bid, with one of the two enough to host."""
    can_host = bennies >= campaign.territories(faction)
    for rival in campaign.factions:
        is_second = rival != faction and can_bid(campaign, rival)
        if is_second and (can_host or campaign.has(rival, BENNIES) >= max(bennies, campaign.territories(rival))):
            return True
    return False


def _invasion_fields(campaign: Campaign, faction: FactionId, earlier: Declaration) -> Iterator[Field]:
    stakes = 'The winner takes all their land. If they hold, they earn U".'
    targets = pick_by_strength(campaign, "target", "Whose home base?", campaign.targets(faction), stakes)
    yield replace(targets, prefill=earlier.target and campaign.name(earlier.target))
    most, hint = campaign.settings.max_budget, "Empty: the defender decides."
    yield Number("budget", 'U" budget for each army', 1, most, required=False, prefill=earlier.budget, hint=hint)


def _bid_field(campaign: Campaign, faction: FactionId, earlier: Declaration) -> Number:
    held, to_host = campaign.has(faction, BENNIES), max(1, campaign.territories(faction))
    hint = f"Spent even if you lose. Every bidder fights. To host, bid the most, and at least {to_host}."
    return Number("bennies", "Bennies to bid", 1, held, prefill=earlier.bid or min(held, to_host), hint=hint)


def _declare(campaign: Campaign, faction: FactionId, declaration: Declaration, purpose: str) -> str:
    needed = needed_to_declare(campaign, faction, declaration).get(TREASURY.name, 0)
    require_spare(campaign, faction, TREASURY, needed, purpose)
    campaign.declarations[faction] = declaration
    return f"You {describe(campaign, declaration)}."


def _launch_invasion(campaign: Campaign, invaders: dict[FactionId, Declaration], table: Table) -> Battle:
    invader, why = _precedence(campaign, list(invaders), table)
    lapse = ["Any Escapade bids lapse, unspent and unseen."] if escapade_possible(campaign) else []
    target, budget = invaders[invader].target, invaders[invader].budget
    assert target is not None
    battle = Battle("Invasion", target, [invader, target], invader, budget, invader_set_budget=budget is not None)
    pay_toward(battle, table, invader, TREASURY, invasion_fee(campaign, invader), "Fee to invade")
    attacker, defender = campaign.name(invader), campaign.name(target)
    campaign.record("The battle", f"{attacker} invaded {defender}.")
    land = TERRITORIES(campaign.territories(target))
    stakes = f"If the defence fails, {defender} is eliminated and the winner takes {land}."
    task = (
        f"builds the battlefield, for a budget of {TREASURY(budget)}"
        if budget
        else "sets the budget and builds the battlefield"
    )
    joining = ' Others may join, for 1 U" per territory they own.' if len(campaign.factions) > 2 else ""
    table.tell(
        Report(
            EVERYONE,
            f"🔥 INVASION! {attacker} marches on {defender}",
            [stakes, *why, *lapse],
            [Section("Next", [f"{defender} {task}.{joining}"])],
            campaign.factions[invader].colour,
        )
    )
    return battle


def _precedence(campaign: Campaign, invaders: list[FactionId], table: Table) -> tuple[FactionId, list[str]]:
    """Return the invader who goes and, if there were several, why."""
    if len(invaders) == 1:
        return invaders[0], []
    rivalry = f"{campaign.names(invaders)} each declared an Invasion."
    for holder in reversed(campaign.holders):
        if holder in invaders:
            return holder, [f"{rivalry} Of them, {campaign.name(holder)} held the offence most recently."]
    winner, dice = table.roll_off("invader", invaders)
    return winner, [f"{rivalry} None has held the offence, so the dice chose: {dice}."]


def _settle_escapade(campaign: Campaign, bids: dict[FactionId, int], table: Table) -> Battle | None:
    """Show and spend every bid, and return the Escapade if the bids were enough to stage one."""
    host, why = _escapade_host(campaign, bids, table)
    battle = None if host is None else Battle("Escapade", host, list(bids))
    for faction, bennies in bids.items():
        if battle:
            pay_toward(battle, table, faction, BENNIES, bennies, "Escapade bid")
        else:
            table.charge(faction, BENNIES, bennies, "Escapade bid")
    ranked = sorted(bids, key=bids.__getitem__, reverse=True)
    shown: list[Line] = [row(campaign.banner(faction), BENNIES(bids[faction])) for faction in ranked]
    if host is None:
        title = "🎲 The Escapade is off" if bids else "🕊️ No Invasion, no Escapade"
        following = f"It falls to {campaign.name(campaign.offensive)} to use the offence."
    else:
        title = f"🎲 ESCAPADE! {campaign.name(host)} hosts"
        following = f"{campaign.name(host)} sets the budget and builds the battlefield. Only the bidders fight."
        campaign.record("The battle", f"{campaign.names(bids)} fought an Escapade, hosted by {campaign.name(host)}.")
    sections = [Section("Bids, all spent", shown), Section("Next", [following])]
    table.tell(Report(EVERYONE, title, [why], sections, campaign.factions[host].colour if host else None))
    return battle


def _escapade_host(campaign: Campaign, bids: dict[FactionId, int], table: Table) -> tuple[FactionId | None, str]:
    if len(bids) < FEWEST_BIDDERS:
        return None, "An Escapade needs two bidders." if bids else "Everyone passed."
    top = max(bids.values())
    highest = [faction for faction in bids if bids[faction] == top]
    # The runner-up does not inherit an Escapade that the top bidder fell short of.
    able = [faction for faction in highest if top >= campaign.territories(faction)]
    if not able:
        return None, f"The top bid, {top} by {campaign.names(highest)}, is less than the bidder's own territories."
    fewest = min(map(campaign.territories, able))
    host, dice = table.roll_off(
        "escapade host", [faction for faction in able if campaign.territories(faction) == fewest]
    )
    if len(highest) == 1:
        return host, f"{campaign.name(host)} bid the most."
    tiebreak = f"The dice chose: {dice}." if dice else f"{campaign.name(host)} has the fewest territories."
    return host, f"{campaign.names(highest)} tied for the top bid. {tiebreak}"
