"""The Declaration: one sealed window for Invasions and Escapade bids."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from engine.audiences import EVERYONE
from engine.contract import Acts
from engine.effects import Effects
from engine.fields import Field, Number, note
from engine.game import FactionId
from engine.prompts import Default, Prompt
from engine.refusal import OutOfRange, Refusal
from engine.reports import Line, Report, Section, row, what_next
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
    Declaration,
    NbGame,
)
from engine.rulesets.nb.targets import find_target, pick_by_strength, require_budget

FEWEST_BIDDERS = 2
ESCAPADE = note(
    "An Escapade is a battle for Loot among those who bid. Its host builds the battlefield, and nobody can lose land. "
    "Bennies are tokens for a bonus die."
)
PASS = Default(Pass(), "no declaration")
OWED_PASS = Prompt("Pass", Pass, owed="declare", default=PASS, aside=True)


def prompts(game: NbGame, faction: FactionId) -> Iterator[Prompt]:
    answered, earlier = faction in game.declarations, game.declarations.get(faction, Declaration())
    if _is_solvent(game, faction) and _has_target(game, faction):
        yield Prompt(
            "Invade",
            Invade,
            lambda _: _invasion_fields(game, faction, earlier),
            aside=answered,
            revises=earlier.target is not None,
        )
    if can_bid(game, faction) and escapade_possible(game):
        yield Prompt(
            "Bid",
            Bid,
            lambda _: [ESCAPADE, _bid_field(game, faction, earlier)],
            aside=answered,
            revises=earlier.bid > 0,
        )
    yield Prompt("Pass", Pass, default=PASS, aside=True) if answered else OWED_PASS


def acts(game: NbGame) -> Acts:
    return {"Invade": Invade, "Bid": Bid, "Pass": Pass} if escapade_possible(game) else {"Invade": Invade, "Pass": Pass}


def missing(game: NbGame, faction: FactionId) -> Iterator[str]:
    """Say why a faction cannot invade or bid, if it cannot."""
    if not _is_solvent(game, faction):
        yield f"You cannot invade: that takes {TREASURY(invasion_fee(game, faction) + SMALLEST_ARMY)}."
    elif not _has_target(game, faction):
        yield "You cannot invade: no rival has land."
    if reason := _why_no_bid(game, faction):
        yield reason
    elif not can_bid(game, faction):
        lack = 'no U" for an army' if game.has(faction, BENNIES) else "no Bennies, the bonus tokens earned in battles"
        yield f"You cannot bid on an Escapade: you have {lack}."
    elif not escapade_possible(game):
        yield "You cannot bid on an Escapade: it takes two bidders, and no rival could bid."


def can_bid(game: NbGame, faction: FactionId) -> bool:
    means = game.has(faction, BENNIES) > 0 and game.has(faction, TREASURY) >= SMALLEST_ARMY
    return means and not _why_no_bid(game, faction)


def escapade_possible(game: NbGame) -> bool:
    """Tell whether two factions could bid. With fewer, a bid would only be thrown away."""
    bidders = (faction for faction in game.factions if can_bid(game, faction))
    return len(list(islice(bidders, FEWEST_BIDDERS))) == FEWEST_BIDDERS


def invade(game: NbGame, faction: FactionId, command: Invade, effects: Effects) -> str:
    game.require_step(DECLARATION, "Declaring an Invasion")
    target = find_target(game, faction, command.target, "invade")
    if command.budget is not None:
        require_budget(game, command.budget)
    return _declare(game, faction, Declaration(target, command.budget), "An Invasion, with the smallest army,")


def bid(game: NbGame, faction: FactionId, command: Bid, effects: Effects) -> str:
    game.require_step(DECLARATION, "Bidding")
    if reason := _why_no_bid(game, faction):
        raise Refusal(f"{reason} You can invade or pass.")
    if command.bennies < 1:
        raise OutOfRange("A bid is at least 1 Benny. To bid nothing, pass.")
    require_spare(game, faction, BENNIES, command.bennies, "That bid")
    if _could_lead_to_escapade(game, faction, command.bennies):
        effects.advice = "Unless somebody invades, the bid is spent, even if nobody else bids."
    else:
        effects.warn(
            f"As things stand no Escapade can come of that bid: it takes two bidders, and a top bid of at least "
            f"its bidder's territories. Unless somebody invades, you lose {BENNIES(command.bennies)} for nothing.",
            "hopeless bid",
        )
    return _declare(game, faction, Declaration(bid=command.bennies), "The smallest army for an Escapade")


def declare_nothing(game: NbGame, faction: FactionId, effects: Effects) -> str:
    return _declare(game, faction, Declaration(), "")


def describe(game: NbGame, declaration: Declaration) -> str:
    """Put a declaration into words, for its owner."""
    if declaration.target is not None:
        budget = f", with a budget of {TREASURY(declaration.budget)}" if declaration.budget else ""
        return f"invade {game.name(declaration.target)}{budget}"
    return f"bid {BENNIES(declaration.bid)} on an Escapade" if declaration.bid else "pass"


def close(game: NbGame, effects: Effects) -> None:
    """Reveal the Invasion if there is one, and otherwise the bids."""
    # In the factions' order, not the order of answering.
    declarations = {faction: game.declarations[faction] for faction in game.factions}
    game.declarations = {}
    if invaders := {faction: answer for faction, answer in declarations.items() if answer.target is not None}:
        game.battle = _launch_invasion(game, invaders, effects)
    else:
        bids = {faction: answer.bid for faction, answer in declarations.items() if answer.bid}
        game.battle = _settle_escapade(game, bids, effects)
    effects.open(MUSTER if game.battle else OFFENCE)


def void_illegal(game: NbGame, effects: Effects) -> None:
    """Turn each declaration that can no longer stand into a pass. To owe an answer again would give it away."""
    for faction, declaration in game.declarations.items():
        needs = needed_to_declare(game, faction, declaration)
        if (
            any(amount > spare(game, faction, FIGURES[name]) for name, amount in needs.items())
            or (declaration.target is not None and declaration.target not in game.targets(faction))
            or (declaration.bid and _why_no_bid(game, faction))
        ):
            game.declarations[faction] = Declaration()
            text = f"You can no longer {describe(game, declaration)}. It counts as a pass unless you declare again."
            effects.note_loss(faction, text, "void declaration", declaration)
            effects.whisper(faction, "Your declaration is void", text)


def _is_solvent(game: NbGame, faction: FactionId) -> bool:
    return game.has(faction, TREASURY) >= invasion_fee(game, faction) + SMALLEST_ARMY


def _has_target(game: NbGame, faction: FactionId) -> bool:
    return any(map(game.territories, game.rivals(faction)))


def _why_no_bid(game: NbGame, faction: FactionId) -> str:
    if game.no_escapade_in == game.round:
        return "There is no Escapade in the round after a successful defence."
    if faction == game.offensive and not game.settings.offensive_may_bid:
        return "The Offensive Player cannot bid on an Escapade."
    return ""


def _could_lead_to_escapade(game: NbGame, faction: FactionId, bennies: int) -> bool:
    """Tell, from public figures alone, whether a rival could make a second bid, with one of the two enough to host."""
    can_host = bennies >= game.territories(faction)
    for rival in game.factions:
        is_second = rival != faction and can_bid(game, rival)
        if is_second and (can_host or game.has(rival, BENNIES) >= max(bennies, game.territories(rival))):
            return True
    return False


def _invasion_fields(game: NbGame, faction: FactionId, earlier: Declaration) -> Iterator[Field]:
    stakes = 'If you win, you take all their land. If they hold out, they earn U".'
    targets = pick_by_strength(game, "target", "Whose home base?", game.targets(faction), stakes)
    yield replace(targets, prefill=earlier.target and game.name(earlier.target))
    most, hint = game.settings.max_budget, 'U" (Unit Inches) buy units: a minifig costs 1. Empty: the defender decides.'
    yield Number("budget", 'U" budget for each army', 1, most, required=False, prefill=earlier.budget, hint=hint)


def _bid_field(game: NbGame, faction: FactionId, earlier: Declaration) -> Number:
    held, to_host = game.has(faction, BENNIES), max(1, game.territories(faction))
    hint = f"Spent even if you lose. Every bidder fights. To host, bid the most, and at least {to_host}."
    return Number("bennies", "Bennies to bid", 1, held, prefill=earlier.bid or min(held, to_host), hint=hint)


def _declare(game: NbGame, faction: FactionId, declaration: Declaration, purpose: str) -> str:
    needed = needed_to_declare(game, faction, declaration).get(TREASURY.name, 0)
    require_spare(game, faction, TREASURY, needed, purpose)
    game.declarations[faction] = declaration
    return f"You {describe(game, declaration)}."


def _launch_invasion(game: NbGame, invaders: dict[FactionId, Declaration], effects: Effects) -> Battle:
    invader, why = _precedence(game, list(invaders), effects)
    lapse = ["Any Escapade bids lapse, unspent and unseen."] if escapade_possible(game) else []
    target, budget = invaders[invader].target, invaders[invader].budget
    assert target is not None
    battle = Battle("Invasion", target, [invader, target], invader, budget, invader_set_budget=budget is not None)
    pay_toward(battle, effects, invader, TREASURY, invasion_fee(game, invader), "invasion")
    attacker, defender = game.name(invader), game.name(target)
    game.record("The battle", f"{attacker} invaded {defender}.")
    land = TERRITORIES(game.territories(target))
    stakes = f"If the defence fails, {defender} is eliminated and the winner takes {land}."
    task = (
        f"fields an army and builds the battlefield, for a budget of {TREASURY(budget)}"
        if budget
        else "sets the budget and builds the battlefield"
    )
    joining = ' Others may join, for 1 U" per territory they own.' if len(game.factions) > 2 else ""
    effects.tell(
        Report(
            EVERYONE,
            f"🔥 INVASION! {attacker} marches on {defender}",
            [stakes, *why, *lapse],
            [what_next(f"{defender} {task}.{joining}")],
            game.factions[invader].colour,
        )
    )
    return battle


def _precedence(game: NbGame, invaders: list[FactionId], effects: Effects) -> tuple[FactionId, list[str]]:
    """Return the invader who goes and, if there were several, why."""
    if len(invaders) == 1:
        return invaders[0], []
    rivalry = f"{game.names(invaders)} each declared an Invasion."
    for holder in reversed(game.holders):
        if holder in invaders:
            return holder, [f"{rivalry} Of them, {game.name(holder)} held the offence most recently."]
    winner, dice = effects.roll_off("invader", invaders)
    return winner, [f"{rivalry} None has held the offence, so the dice chose: {dice}."]


def _settle_escapade(game: NbGame, bids: dict[FactionId, int], effects: Effects) -> Battle | None:
    """Show and spend every bid, and return the Escapade if the bids were enough to stage one."""
    host, why = _escapade_host(game, bids, effects)
    battle = None if host is None else Battle("Escapade", host, list(bids))
    for faction, bennies in bids.items():
        if battle:
            pay_toward(battle, effects, faction, BENNIES, bennies, "bid")
        else:
            effects.charge(faction, BENNIES, bennies, "Escapade bid")
    ranked = sorted(bids, key=bids.__getitem__, reverse=True)
    shown: list[Line] = [row(game.banner(faction), BENNIES(bids[faction])) for faction in ranked]
    if host is None:
        title = "🎲 The Escapade is off" if bids else "🕊️ No Invasion, no Escapade"
        following = f"It is {game.whose(game.offensive)} turn to attack."
    else:
        title = f"🎲 ESCAPADE! {game.name(host)} hosts"
        following = f"{game.name(host)} sets the budget and builds the battlefield. Only the bidders fight."
        game.record("The battle", f"{game.names(bids)} fought an Escapade, hosted by {game.name(host)}.")
    sections = [Section("Bids, all spent", shown), what_next(following)]
    effects.tell(Report(EVERYONE, title, [why], sections, game.factions[host].colour if host else None))
    return battle


def _escapade_host(game: NbGame, bids: dict[FactionId, int], effects: Effects) -> tuple[FactionId | None, str]:
    if len(bids) < FEWEST_BIDDERS:
        return None, "An Escapade needs two bidders." if bids else "Everyone passed."
    top = max(bids.values())
    highest = [faction for faction in bids if bids[faction] == top]
    # The runner-up does not inherit an Escapade that the top bidder fell short of.
    able = [faction for faction in highest if top >= game.territories(faction)]
    if not able:
        return None, f"The top bid, {top} by {game.names(highest)}, is less than the bidder's own territories."
    fewest = min(map(game.territories, able))
    host, dice = effects.roll_off("escapade host", [faction for faction in able if game.territories(faction) == fewest])
    if len(highest) == 1:
        return host, f"{game.name(host)} bid the most."
    tiebreak = f"The dice chose: {dice}." if dice else f"{game.name(host)} has the fewest territories."
    return host, f"{game.names(highest)} tied for the top bid. {tiebreak}"
