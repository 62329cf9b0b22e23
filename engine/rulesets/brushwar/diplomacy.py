"""Gifts and agreements between free warlords, and an overlord's transfers to its vassals."""

from collections.abc import Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from engine.effects import Effects
from engine.fields import Field, Number, Pick, Text
from engine.game import ANNOUNCEMENT, SETUP, FactionId
from engine.names import LONGEST_REASON, clean
from engine.prompts import Answers, Prompt, pick_faction
from engine.refusal import Ambiguous, CannotAfford, OutOfRange, Refusal, WrongStep, require_within
from engine.rulesets.brushwar import purchases
from engine.rulesets.brushwar.commands import Give, Propose, Reply, Transfer
from engine.rulesets.brushwar.restrictions import bill
from engine.rulesets.brushwar.state import POINTS, PURCHASES, Agreement, BrushWarGame
from engine.wording import listed, quoted

LARGEST_SUM = 1_000_000
MOST_AGREEMENTS = 5
"""Between any two warlords."""
BETWEEN_BATTLES = (PURCHASES, ANNOUNCEMENT)


def prompts(game: BrushWarGame, faction: FactionId) -> Iterator[Prompt]:
    free, step = game.free(), game.step
    if faction not in free:
        return
    if step == PURCHASES and len(free) > 1:
        form = partial(_gift_fields, game, faction)
        yield Prompt("Send a gift", Give, form, aside=True, rare=True, revises=True, about=["to"])
    if step in BETWEEN_BATTLES and game.vassals(faction):
        now = partial(_transfer_fields, game, faction)
        yield Prompt("Pay a vassal", Transfer, now, {"automatic": False}, aside=True, rare=True)
        form, label = partial(_allowance_fields, game, faction), "Automatic transfer"
        yield Prompt(label, Transfer, form, {"automatic": True}, aside=True, rare=True, revises=True, about=["vassal"])
    if step in BETWEEN_BATTLES and len(free) > 1:
        label = "Offer an agreement"
        yield Prompt(label, Propose, lambda _: _terms_fields(game, faction), aside=True, lasting=True, rare=True)
    if agreements_of(game, faction):
        rare = not offers_to(game, faction)
        yield Prompt("Agreements", Reply, lambda _: _reply_fields(game, faction), aside=True, lasting=True, rare=rare)


def give(game: BrushWarGame, faction: FactionId, command: Give, effects: Effects) -> str:
    """Set a gift aside with the purchases. It arrives with the recipient's income after the battle."""
    orders = game.acting(faction, PURCHASES, "A gift").orders
    recipient = _free_rival(game, faction, command.to, "Gifts")
    require_within(command.points, 0, LARGEST_SUM, "A gift")
    _require_spare(command.points, bill(game, faction).left + orders.gifts.pop(recipient, 0))
    if command.points:
        orders.gifts[recipient] = command.points
    purchases.recheck(game, effects)
    if not command.points:
        return f"You give {game.name(recipient)} nothing."
    tax = ", less your corruption" * game.settings.gift_tax
    return f"You give {game.name(recipient)} {POINTS(command.points)}{tax}. They learn of it after the battle."


def transfer(game: BrushWarGame, faction: FactionId, command: Transfer, effects: Effects) -> str:
    vassal, points = game.find(command.vassal), command.points
    name = game.name(vassal)
    if vassal not in game.vassals(faction):
        raise Refusal(f"{name} is not your vassal. A free warlord can be sent a gift instead.")
    require_within(points, 0 if command.automatic else 1, LARGEST_SUM, "A transfer")
    if command.automatic:
        transfers = game.warlords[faction].transfers
        if transfers.get(vassal) != points:
            transfers.pop(vassal, None)
        if not points:
            return f"{name} gets no automatic transfer."
        transfers[vassal] = points
        return f"After each battle {name} gets {POINTS(points)}, if you can pay in full."
    if game.step not in BETWEEN_BATTLES:
        raise WrongStep(f"Points are transferred between battles, and we are in the {game.step} step.")
    _require_spare(points, bill(game, faction).left)
    pay_vassal(game, faction, vassal, points, effects)
    effects.whisper(vassal, "💰 From your overlord", f"{game.name(faction)} gives you {POINTS(points)}.")
    purchases.recheck(game, effects)
    return f"{name} has your {POINTS(points)}."


def pay_vassal(game: BrushWarGame, overlord: FactionId, vassal: FactionId, points: int, effects: Effects) -> None:
    effects.charge(overlord, POINTS, points, f"Transfer to {game.name(vassal)}")
    effects.pay(vassal, POINTS, points, f"Transfer from {game.name(overlord)}")


def propose(game: BrushWarGame, faction: FactionId, command: Propose, effects: Effects) -> str:
    if game.step == SETUP:
        raise WrongStep("Agreements can be made once the campaign has started.")
    partner = _free_rival(game, faction, command.partner, "Agreements")
    terms, standing = clean(command.terms, "An agreement", LONGEST_REASON), _between(game, faction, partner)
    if len(standing) >= MOST_AGREEMENTS:
        raise OutOfRange(f"Two warlords can have {MOST_AGREEMENTS} agreements at most. End one first.")
    # Numbered within the pair, so that a number says nothing of what others have agreed.
    game.agreements.append(Agreement(max(standing, default=0) + 1, faction, partner, terms))
    text = f"{game.name(faction)} proposes: {terms} · To answer, tap My choices and then Agreements."
    effects.whisper(partner, "🤝 An agreement is offered", text)
    return f"Your offer has gone to {game.name(partner)}. It binds neither of you."


def reply(game: BrushWarGame, faction: FactionId, command: Reply, effects: Effects) -> str:
    partner = game.find(command.partner)
    standing, name, accept = _between(game, faction, partner), game.name(partner), command.answer == "accept"
    fitting = [
        agreement
        for number, agreement in standing.items()
        if command.number in (None, number) and not (accept and (agreement.accepted or agreement.maker == faction))
    ]
    if not fitting:
        raise Refusal(f"{name} has no such offer waiting for you." if accept else "There is no such agreement.")
    if len(fitting) > 1:
        choices = listed((f"{agreement.number} for {quoted(agreement.terms)}" for agreement in fitting), "or")
        raise Ambiguous(f"Which one? Give its number: {choices}.")
    [agreement] = fitting
    if accept:
        verb, agreement.accepted = "accepted", True
    else:
        verb = "ended" if agreement.accepted else "withdrawn" if agreement.maker == faction else "declined"
        game.agreements.remove(agreement)
    effects.whisper(partner, f"🤝 An agreement is {verb}", f"{game.name(faction)} has {verb}: {agreement.terms}")
    return f"You have {verb} it, and {name} is being told."


def agreements_of(game: BrushWarGame, faction: FactionId) -> list[Agreement]:
    return [agreement for agreement in game.agreements if faction in (agreement.maker, agreement.partner)]


def offers_to(game: BrushWarGame, faction: FactionId) -> list[Agreement]:
    return [deal for deal in game.agreements if deal.partner == faction and not deal.accepted]


def describe(game: BrushWarGame, agreement: Agreement, faction: FactionId) -> str:
    standing = "With" if agreement.accepted else "Offered to" if agreement.maker == faction else "Offered by"
    return f"🤝 {standing} {game.name(_other(agreement, faction))} (no. {agreement.number}): {agreement.terms}"


def lapse(game: BrushWarGame) -> None:
    """Drop the agreements and automatic transfers that a change of allegiance has overtaken."""
    free = set(game.free())
    game.agreements = [deal for deal in game.agreements if {deal.maker, deal.partner} <= free]
    for faction, warlord in game.warlords.items():
        warlord.transfers = {vassal: n for vassal, n in warlord.transfers.items() if vassal in game.vassals(faction)}


def _other(agreement: Agreement, faction: FactionId) -> FactionId:
    return agreement.partner if agreement.maker == faction else agreement.maker


def _between(game: BrushWarGame, faction: FactionId, partner: FactionId) -> dict[int, Agreement]:
    return {deal.number: deal for deal in agreements_of(game, faction) if _other(deal, faction) == partner}


def _free_rivals(game: BrushWarGame, faction: FactionId) -> list[FactionId]:
    return [rival for rival in game.free() if rival != faction]


def _free_rival(game: BrushWarGame, faction: FactionId, text: str, what: str) -> FactionId:
    rival, free = game.find(text), game.free()
    if rival == faction:
        raise Refusal("That is your own faction.")
    if faction not in free or rival not in free:
        who = "you are" if faction not in free else f"{game.name(rival)} is"
        raise Refusal(f"{what} are between free warlords, and {who} not one.")
    return rival


def _require_spare(points: int, spare: int) -> None:
    if points > spare:
        raise CannotAfford(f"That takes {POINTS(points)}, and you have {spare} beyond your list and gifts.")


def _gift_fields(game: BrushWarGame, faction: FactionId, answers: Answers) -> list[Field]:
    whom = pick_faction(game, "to", "To whom?", _free_rivals(game, faction))
    hint = "They arrive after the battle. 0 takes a gift back."
    return _standing_sum(game, whom, game.warlords[faction].orders.gifts, answers, hint)


def _transfer_fields(game: BrushWarGame, faction: FactionId, answers: Answers) -> Iterator[Field]:
    yield pick_faction(game, "vassal", "Which vassal?", game.vassals(faction))
    hint = "They are paid at once, and cannot be taken back."
    yield Number("points", "How many Points?", 1, LARGEST_SUM, hint=hint, examples=("25", "150"))


def _allowance_fields(game: BrushWarGame, faction: FactionId, answers: Answers) -> list[Field]:
    whom = pick_faction(game, "vassal", "Which vassal?", game.vassals(faction))
    hint = "They are paid after every battle. 0 stops that."
    return _standing_sum(game, whom, game.warlords[faction].transfers, answers, hint)


def _standing_sum(
    game: BrushWarGame, whom: Pick, sums: Mapping[FactionId, int], answers: Answers, hint: str
) -> list[Field]:
    """Ask for a faction and a sum. If any sums stand, the faction comes first, so that its own can be shown."""
    points = Number("points", "How many Points?", 0, LARGEST_SUM, hint=hint, examples=("0", "25", "65"))
    if name := answers.get(whom.name):
        return [whom, replace(points, prefill=sums.get(game.find(name), 0))]
    return [whom] if sums else [whom, points]


def _terms_fields(game: BrushWarGame, faction: FactionId) -> Iterator[Field]:
    yield pick_faction(game, "partner", "With whom?", _free_rivals(game, faction))
    hint = "Only the two of you will know, and nothing enforces it."
    yield Text("terms", "The terms", LONGEST_REASON, hint=hint, examples=("No tanks north of the river",))


def _reply_fields(game: BrushWarGame, faction: FactionId) -> Iterator[Field]:
    agreements = agreements_of(game, faction)
    partners = [_other(agreement, faction) for agreement in agreements]
    yield pick_faction(game, "partner", "With whom?", partners)
    if len(set(partners)) < len(partners):
        highest = max(agreement.number for agreement in agreements)
        hint = "Your card in Warlords shows them."
        yield Number("number", "Its number, if you two have several", 1, highest, hint=hint, required=False)
    answers = {"accept": "Accept their offer"} if offers_to(game, faction) else {}
    yield Pick("answer", "What do you say?", answers | {"end": "Decline it, withdraw it or break it"})
