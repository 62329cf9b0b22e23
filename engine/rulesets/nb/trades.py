"""Trades of U", Bennies, Loot and territory, by both sides' consent."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from engine.fields import Field, Text
from engine.game import SETUP, FactionId
from engine.names import key
from engine.prompts import Answers, Prompt
from engine.refusal import Refusal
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
    Campaign,
    Goods,
    Offer,
)
from engine.rulesets.nb.targets import pick_by_strength
from engine.table import Table
from engine.wording import listed, possessive, quoted

LONGEST_GOODS = 120
WORDS = {
    **dict.fromkeys(("u", "ui", "inch", "inches", "unitinch", "unitinches", "treasury"), TREASURY),
    **dict.fromkeys(("b", "benny", "bennies", "bennys", "bennie"), BENNIES),
    **dict.fromkeys(("t", "territory", "territories", "land"), TERRITORIES),
    **dict.fromkeys(("l", "loot", "loots"), LOOT),
}


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    for offer in campaign.offers:
        subject = {"offer": offer.number}
        if offer.partner == faction:
            maker = campaign.name(offer.maker)
            yield Prompt(f"Accept {possessive(maker)} offer", AcceptTrade, subject=subject, aside=True, lasting=True)
            yield Prompt(f"Decline {possessive(maker)} offer", CancelTrade, subject=subject, aside=True, lasting=True)
        elif offer.maker == faction:
            label = f"Withdraw my offer to {campaign.name(offer.partner)}"
            yield Prompt(label, CancelTrade, subject=subject, aside=True, lasting=True)
    rare = campaign.step != DECLARATION and not muster.is_defenceless(campaign)
    yield Prompt(
        "Trade",
        OfferTrade,
        lambda answers: _offer_fields(campaign, faction, answers),
        aside=True,
        lasting=True,
        rare=rare,
        revises=bool(campaign.offers and _offers_by(campaign, faction)),
        about=("partner",),
    )


def offer_trade(campaign: Campaign, faction: FactionId, command: OfferTrade, table: Table) -> str:
    if campaign.step == SETUP:
        raise Refusal("Trading opens when the campaign starts.")
    partner = campaign.find(command.partner)
    if partner == faction:
        raise Refusal("That is your own faction. Name a rival to trade with.")
    offer = Offer(campaign.offers_made + 1, faction, partner, read_goods(command.give), read_goods(command.want))
    if not offer.gives and not offer.wants:
        raise Refusal("Say what you give, what you want, or both: for example 5 U, or 2 Bennies.")
    if earlier := _offers_by(campaign, faction).get(partner):
        if (earlier.gives, earlier.wants) == (offer.gives, offer.wants):
            return f"Your offer stands as it was: {_terms(offer)}."
        campaign.offers.remove(earlier)
        _outdate(campaign, earlier)
    campaign.offers_made += 1
    if fault := _out_of_season(campaign, offer):
        raise Refusal(fault)
    _require_free(campaign, faction, offer.gives)
    # The partner is held to its public figures only. What it has set aside is its own affair, when it answers.
    for name, amount in offer.wants.items():
        if amount > (owned := campaign.has(partner, FIGURES[name])) - (name == TERRITORIES.name):
            last = ", and a last territory cannot be traded" if name == TERRITORIES.name else ""
            raise Refusal(f"{campaign.name(partner)} has {FIGURES[name](owned)}{last}.")
    campaign.offers.append(offer)
    muster.await_trade(campaign, offer)
    table.note(describe(campaign, offer))
    table.whisper(partner, "🤝 A trade is offered", describe(campaign, offer))
    table.invite(partner)
    held = " What you give is held back until they answer." * bool(offer.gives)
    return f"Your offer has gone to {campaign.name(partner)}: {_terms(offer)}.{held}"


def accept_trade(campaign: Campaign, faction: FactionId, command: AcceptTrade, table: Table) -> str:
    offer = _find_offer(campaign, command, [offer for offer in campaign.offers if offer.partner == faction], faction)
    _require_free(campaign, faction, offer.wants)
    if command.offer is None and faction in campaign.outdated:
        table.warn(f"An earlier offer to you is gone. This accepts the one that stands: {describe(campaign, offer)}")
    campaign.offers.remove(offer)
    if not any(other.partner == faction for other in campaign.offers):
        campaign.outdated = [other for other in campaign.outdated if other != faction]
    for giver, taker, goods in ((offer.maker, faction, offer.gives), (faction, offer.maker, offer.wants)):
        for name, amount in goods.items():
            table.charge(giver, FIGURES[name], amount, f"Traded to {campaign.name(taker)}")
            table.pay(taker, FIGURES[name], amount, f"Traded from {campaign.name(giver)}")
    event = (
        f"{campaign.name(offer.maker)} gave {campaign.name(faction)} {_words(offer.gives)} for {_words(offer.wants)}."
    )
    campaign.record("Trades", event)
    table.note(event)
    table.whisper(offer.maker, "🤝 Your offer is accepted", event)
    # A territory gained can raise the fee for an Invasion already declared.
    declaration.void_illegal(campaign, table)
    muster.review_last_word(campaign, table)
    return event


def cancel_trade(campaign: Campaign, faction: FactionId, command: CancelTrade, table: Table) -> str:
    offers = [offer for offer in campaign.offers if faction in (offer.maker, offer.partner)]
    offer = _find_offer(campaign, command, offers, faction)
    campaign.offers.remove(offer)
    if offer.maker == faction:
        _outdate(campaign, offer)
    verb, other = ("withdrew", offer.partner) if offer.maker == faction else ("declined", offer.maker)
    event = f"{campaign.name(faction)} {verb} the offer of {_terms(offer)}."
    table.note(event)
    table.whisper(other, "The trade is off", event)
    return event


def void_illegal(campaign: Campaign, table: Table) -> None:
    """Drop each offer that its maker can no longer honour. Offers are public, so no secret may bear on this."""
    offers, campaign.offers = campaign.offers, []
    for offer in offers:
        if not {offer.maker, offer.partner} <= campaign.factions.keys():
            fault = "One of the two has retired."
        elif not (fault := _out_of_season(campaign, offer)):
            held = {} if campaign.sealed else promised(campaign, offer.maker)
            if any(amount > _free(campaign, offer.maker, name, held) for name, amount in offer.gives.items()):
                fault = f"{campaign.name(offer.maker)} no longer has that to spare."
        if fault:
            _lapse(campaign, offer, fault, table)
        else:
            campaign.offers.append(offer)


def drop_offers(campaign: Campaign, faction: FactionId, table: Table) -> None:
    """Drop the offers to and from a faction that nobody plays."""
    for offer in [offer for offer in campaign.offers if faction in (offer.maker, offer.partner)]:
        campaign.offers.remove(offer)
        _lapse(campaign, offer, f"{campaign.name(faction)} has no player.", table)


def read_goods(text: str) -> Goods:
    """Read goods such as `5 U", 2 Bennies and 1 territory`."""
    goods: Counter[str] = Counter()
    if key(text) in ("", "nothing", "none", "0"):
        return {}
    for item in filter(str.strip, re.split(r"[,;+&]|\band\b|(?<=[^0-9.-]) (?=[0-9])", text.lower())):
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*(\D+)", item)
        if len(text) > LONGEST_GOODS or not match or key(match[2]) not in WORDS:
            raise Refusal(
                f'I cannot read {quoted(text)}. Give numbers of U", Bennies, Loot or territories: 5 U, 2 Bennies.'
            )
        goods[WORDS[key(match[2])].name] += int(match[1])
    return dict(+goods)


def describe(campaign: Campaign, offer: Offer) -> str:
    return f"{campaign.name(offer.maker)} offers {campaign.name(offer.partner)} {_terms(offer)}."


def _lapse(campaign: Campaign, offer: Offer, why: str, table: Table) -> None:
    _outdate(campaign, offer)
    for faction in (offer.maker, offer.partner):
        if faction in campaign.factions:
            table.whisper(faction, "A trade has lapsed", f"{describe(campaign, offer)} {why}")


def _outdate(campaign: Campaign, offer: Offer) -> None:
    if offer.partner not in campaign.outdated:
        campaign.outdated.append(offer.partner)


def _offers_by(campaign: Campaign, maker: FactionId) -> dict[FactionId, Offer]:
    return {offer.partner: offer for offer in campaign.offers if offer.maker == maker}


def _terms(offer: Offer) -> str:
    return f"{_words(offer.gives)} for {_words(offer.wants)}"


def _words(goods: Goods) -> str:
    return listed(FIGURES[name](amount) for name, amount in goods.items()) if goods else "nothing"


def _out_of_season(campaign: Campaign, offer: Offer) -> str:
    goods = {*offer.gives, *offer.wants}
    if TERRITORIES.name in goods and campaign.step != DECLARATION:
        return "Territory can be traded only while declarations are open."
    if LOOT.name in goods and campaign.step != SPOILS:
        return "Loot can be traded only during the Spoils."
    return ""


def _free(campaign: Campaign, faction: FactionId, name: str, held: Goods) -> int:
    kept = held.get(name, 0) + on_offer(campaign, faction, FIGURES[name]) + (name == TERRITORIES.name)
    return max(0, campaign.has(faction, FIGURES[name]) - kept)


def _require_free(campaign: Campaign, faction: FactionId, goods: Goods) -> None:
    for name, amount in goods.items():
        figure, free = FIGURES[name], _free(campaign, faction, name, promised(campaign, faction))
        if amount > free:
            owned = campaign.has(faction, figure)
            rest = (
                "A last territory cannot be traded."
                if figure is TERRITORIES
                else "The rest is bid, promised or on offer."
            )
            spare = f", and {free} to spare. {rest}" if free < owned else "."
            raise Refusal(f"That trade takes {figure(amount)}. You have {owned}{spare}")


def _find_offer(campaign: Campaign, command: AcceptTrade, offers: list[Offer], faction: FactionId) -> Offer:
    if command.offer is not None:
        offers = [offer for offer in offers if offer.number == command.offer]
    if command.partner is not None:
        other = campaign.find(command.partner)
        offers = [offer for offer in offers if {offer.maker, offer.partner} == {faction, other}]
    if not offers:
        raise Refusal("There is no such offer open to you. It may have been withdrawn or replaced.")
    if len(offers) > 1:
        raise Refusal(f"You have {len(offers)} offers open. Name the other party, or tap the one you mean in /todo.")
    return offers[0]


def _offer_fields(campaign: Campaign, faction: FactionId, answers: Answers) -> Iterator[Field]:
    """With offers open, the partner is asked first, so that the terms can start from those that stand."""
    yield pick_by_strength(campaign, "partner", "With whom?", campaign.rivals(faction))
    gives = wants = None
    if offers := _offers_by(campaign, faction):
        if "partner" not in answers:
            return
        if earlier := offers.get(campaign.find(answers["partner"])):
            gives, wants = _words(earlier.gives), _words(earlier.wants)
    also = {DECLARATION: ", 1 territory", SPOILS: ", 1 Loot"}.get(campaign.step, "")
    goods = partial(Text, longest=LONGEST_GOODS, required=False, hint=f"Such as 5 U, 2 Bennies{also}")
    yield goods("give", "You give", prefill=gives, examples=("5 U", "1 Loot", "1 territory"))
    yield goods("want", "You want", prefill=wants, examples=("2 Bennies", "1 U, 1 Benny"))
