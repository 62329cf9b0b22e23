"""Trades of U", Bennies, Loot and territory, by both sides' consent."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from engine.effects import Effects
from engine.fields import Field, TextList
from engine.game import SETUP, FactionId
from engine.lists import Reader
from engine.names import key
from engine.prompts import Answers, Prompt
from engine.refusal import Ambiguous, CannotAfford, Refusal, Unreadable, WrongStep
from engine.rulesets.nb import declaration, muster
from engine.rulesets.nb.commands import AcceptTrade, CancelTrade, OfferTrade
from engine.rulesets.nb.holds import on_offer, promised
from engine.rulesets.nb.state import (
    BENNIES,
    DECLARATION,
    FIGURES,
    LOOT,
    SPOILS,
    TERRITORIES,
    TREASURY,
    Goods,
    NbGame,
    Offer,
)
from engine.rulesets.nb.targets import pick_by_strength
from engine.wording import listed, possessive, quoted

LONGEST_GOODS = 120
MOST_GOODS = 999_999_999
WORDS = {
    **dict.fromkeys(("U", "UI", "inch", "unit inch", "treasury"), TREASURY),
    **dict.fromkeys(("B", "Benny", "Bennies"), BENNIES),
    **dict.fromkeys(("T", "territory", "land"), TERRITORIES),
    **dict.fromkeys(("L", "Loot"), LOOT),
}


def prompts(game: NbGame, faction: FactionId) -> Iterator[Prompt]:
    for offer in game.offers:
        subject = {"offer": offer.number}
        if offer.partner == faction:
            maker = game.name(offer.maker)
            yield Prompt(f"Accept {possessive(maker)} offer", AcceptTrade, subject=subject, aside=True, lasting=True)
            yield Prompt(f"Decline {possessive(maker)} offer", CancelTrade, subject=subject, aside=True, lasting=True)
        elif offer.maker == faction:
            label = f"Withdraw my offer to {game.name(offer.partner)}"
            yield Prompt(label, CancelTrade, subject=subject, aside=True, lasting=True)
    rare = game.step != DECLARATION and not muster.is_defenceless(game)
    yield Prompt(
        "Trade",
        OfferTrade,
        lambda answers: _offer_fields(game, faction, answers),
        aside=True,
        lasting=True,
        rare=rare,
        revises=bool(game.offers and _offers_by(game, faction)),
        about=("partner",),
    )


def offer_trade(game: NbGame, faction: FactionId, command: OfferTrade, effects: Effects) -> str:
    if game.step == SETUP:
        raise WrongStep("Trading opens when the campaign starts.")
    partner = game.find(command.partner)
    if partner == faction:
        raise Refusal("That is your own faction. Name a rival to trade with.")
    offer = Offer(game.offers_made + 1, faction, partner, read_goods(command.give), read_goods(command.want))
    if not offer.gives and not offer.wants:
        raise Refusal("Say what you give, what you want, or both: for example 5 U, or 2 Bennies.")
    if earlier := _offers_by(game, faction).get(partner):
        if (earlier.gives, earlier.wants) == (offer.gives, offer.wants):
            return f"Your offer stands as it was: {_terms(offer)}."
        game.offers.remove(earlier)
        _outdate(game, earlier)
    game.offers_made += 1
    if fault := _out_of_season(game, offer):
        raise Refusal(fault)
    _require_free(game, faction, offer.gives)
    # The partner is held to its public figures only. What it has set aside is its own affair, when it answers.
    for name, amount in offer.wants.items():
        if amount > (owned := game.has(partner, FIGURES[name])) - (name == TERRITORIES.name):
            last = ", and a last territory cannot be traded" if name == TERRITORIES.name else ""
            raise Refusal(f"{game.name(partner)} has {FIGURES[name](owned)}{last}.")
    game.offers.append(offer)
    muster.await_trade(game, offer)
    effects.note(describe(game, offer))
    effects.whisper(partner, "🤝 A trade is offered", describe(game, offer))
    effects.invite(partner)
    held = " What you give is held back until they answer." * bool(offer.gives)
    return f"Your offer has gone to {game.name(partner)}: {_terms(offer)}.{held}"


def accept_trade(game: NbGame, faction: FactionId, command: AcceptTrade, effects: Effects) -> str:
    offer = _find_offer(game, command, [offer for offer in game.offers if offer.partner == faction], faction)
    _require_free(game, faction, offer.wants)
    if command.offer is None and faction in game.outdated:
        text = f"An earlier offer to you is gone. This accepts the one that stands: {describe(game, offer)}"
        effects.warn(text, "other offer", offer.number)
    game.offers.remove(offer)
    if not any(other.partner == faction for other in game.offers):
        game.outdated = [other for other in game.outdated if other != faction]
    for giver, taker, goods in ((offer.maker, faction, offer.gives), (faction, offer.maker, offer.wants)):
        for name, amount in goods.items():
            effects.charge(giver, FIGURES[name], amount, f"Traded to {game.name(taker)}")
            effects.pay(taker, FIGURES[name], amount, f"Traded from {game.name(giver)}")
    event = f"{game.name(offer.maker)} gave {game.name(faction)} {_words(offer.gives)} for {_words(offer.wants)}."
    game.record("Trades", event)
    effects.note(event)
    effects.whisper(offer.maker, "🤝 Your offer is accepted", event)
    # A territory gained can raise the fee for an Invasion already declared.
    declaration.void_illegal(game, effects)
    muster.review_last_word(game, effects)
    return event


def cancel_trade(game: NbGame, faction: FactionId, command: CancelTrade, effects: Effects) -> str:
    offers = [offer for offer in game.offers if faction in (offer.maker, offer.partner)]
    offer = _find_offer(game, command, offers, faction)
    game.offers.remove(offer)
    if offer.maker == faction:
        _outdate(game, offer)
    verb, other = ("withdrew", offer.partner) if offer.maker == faction else ("declined", offer.maker)
    event = f"{game.name(faction)} {verb} the offer of {_terms(offer)}."
    effects.note(event)
    effects.whisper(other, "The trade is off", event)
    return event


def void_illegal(game: NbGame, effects: Effects) -> None:
    """Drop each offer that its maker can no longer honour. Offers are public, so no secret may bear on this."""
    offers, game.offers = game.offers, []
    for offer in offers:
        if not {offer.maker, offer.partner} <= game.factions.keys():
            fault = "One of the two has retired."
        elif not (fault := _out_of_season(game, offer)):
            held = {} if game.sealed else promised(game, offer.maker)
            if any(amount > _free(game, offer.maker, name, held) for name, amount in offer.gives.items()):
                fault = f"{game.name(offer.maker)} no longer has that to spare."
        if fault:
            _lapse(game, offer, fault, effects)
        else:
            game.offers.append(offer)


def drop_offers(game: NbGame, faction: FactionId, effects: Effects) -> None:
    """Drop the offers to and from a faction that nobody plays."""
    for offer in [offer for offer in game.offers if faction in (offer.maker, offer.partner)]:
        game.offers.remove(offer)
        _lapse(game, offer, f"{game.name(faction)} has no player.", effects)


def read_goods(text: str) -> Goods:
    """Read goods such as `5 U", 2 Bennies and 1 territory`."""
    goods: Counter[str] = Counter()
    if key(text) in ("", "nothing", "none", "0"):
        return {}
    for item in Reader(WORDS, "to trade", most=MOST_GOODS, counted=True).items(text):
        if item.problem:
            example = 'Give numbers of U", Bennies, Loot or territories: 5 U, 2 Bennies.'
            raise Unreadable(f"I cannot read {quoted(item.name)}. {example}")
        goods[WORDS[item.name].name] += item.quantity or 0
    return dict(+goods)


def describe(game: NbGame, offer: Offer) -> str:
    return f"{game.name(offer.maker)} offers {game.name(offer.partner)} {_terms(offer)}."


def _lapse(game: NbGame, offer: Offer, why: str, effects: Effects) -> None:
    _outdate(game, offer)
    for faction in (offer.maker, offer.partner):
        if faction in game.factions:
            effects.whisper(faction, "A trade has lapsed", f"{describe(game, offer)} {why}")


def _outdate(game: NbGame, offer: Offer) -> None:
    if offer.partner not in game.outdated:
        game.outdated.append(offer.partner)


def _offers_by(game: NbGame, maker: FactionId) -> dict[FactionId, Offer]:
    return {offer.partner: offer for offer in game.offers if offer.maker == maker}


def _terms(offer: Offer) -> str:
    return f"{_words(offer.gives)} for {_words(offer.wants)}"


def _words(goods: Goods) -> str:
    return listed(FIGURES[name](amount) for name, amount in goods.items()) if goods else "nothing"


def _out_of_season(game: NbGame, offer: Offer) -> str:
    goods = {*offer.gives, *offer.wants}
    if TERRITORIES.name in goods and game.step != DECLARATION:
        return "Territory can be traded only while declarations are open."
    if LOOT.name in goods and game.step != SPOILS:
        return "Loot can be traded only during the Spoils."
    return ""


def _free(game: NbGame, faction: FactionId, name: str, held: Goods) -> int:
    kept = held.get(name, 0) + on_offer(game, faction, FIGURES[name]) + (name == TERRITORIES.name)
    return max(0, game.has(faction, FIGURES[name]) - kept)


def _require_free(game: NbGame, faction: FactionId, goods: Goods) -> None:
    for name, amount in goods.items():
        figure, free = FIGURES[name], _free(game, faction, name, promised(game, faction))
        if amount > free:
            owned = game.has(faction, figure)
            rest = (
                "A last territory cannot be traded."
                if figure is TERRITORIES
                else "The rest is bid, promised or on offer."
            )
            spare = f", and {free} to spare. {rest}" if free < owned else "."
            raise CannotAfford(f"That trade takes {figure(amount)}. You have {owned}{spare}")


def _find_offer(game: NbGame, command: AcceptTrade, offers: list[Offer], faction: FactionId) -> Offer:
    if command.offer is not None:
        offers = [offer for offer in offers if offer.number == command.offer]
    if command.partner is not None:
        other = game.find(command.partner)
        offers = [offer for offer in offers if {offer.maker, offer.partner} == {faction, other}]
    if not offers:
        raise Refusal("There is no such offer open to you. It may have been withdrawn or replaced.")
    if len(offers) > 1:
        raise Ambiguous(f"You have {len(offers)} offers open. Name the other party, or tap the one you mean in /todo.")
    return offers[0]


def _offer_fields(game: NbGame, faction: FactionId, answers: Answers) -> Iterator[Field]:
    """With offers open, the partner is asked first, so that the terms can start from those that stand."""
    yield pick_by_strength(game, "partner", "With whom?", game.rivals(faction))
    gives = wants = None
    if offers := _offers_by(game, faction):
        if "partner" not in answers:
            return
        if earlier := offers.get(game.find(answers["partner"])):
            gives, wants = _words(earlier.gives), _words(earlier.wants)
    also = {DECLARATION: ", 1 territory", SPOILS: ", 1 Loot"}.get(game.step, "")
    names = ["U", "Bennies", "Loot", "territories"]
    hint = f"Such as 5 U, 2 Bennies{also}"
    goods = partial(TextList, longest=LONGEST_GOODS, suggestions=names, required=False, hint=hint)
    yield goods("give", "You give", prefill=gives, examples=("5 U", "1 Loot", "1 territory"))
    yield goods("want", "You want", prefill=wants, examples=("2 Bennies", "1 U, 1 Benny"))
