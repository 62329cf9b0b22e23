"""The Headquarters and its Campaign Leader (11.1)."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.effects import Effects
from engine.fields import Field, Pick, Text, read_choice
from engine.game import SETUP, FactionId
from engine.names import LONGEST_NAME, clean, numbered
from engine.prompts import Prompt, aimed, sole
from engine.refusal import Refusal, WrongStep
from engine.rulesets.battlefields import production
from engine.rulesets.battlefields.cards import free_card_name, own_card, pick_card
from engine.rulesets.battlefields.commands import NameHeadquarters, Promote, Refound, Release
from engine.rulesets.battlefields.prices import price_tag, production_price
from engine.rulesets.battlefields.purchases import Deed, purchase
from engine.rulesets.battlefields.state import (
    BATTLEFIELDS,
    BUDGET,
    COMMAND_CENTER,
    GLORY,
    GREAT_LEADER,
    MINIFIGS,
    SACRIFICE,
    BattlefieldsGame,
    Card,
    Court,
    Gift,
    Realm,
    Walls,
)
from engine.wording import count

RANKS = ("Officer", "Leader", "Commander", GREAT_LEADER)


def found(game: BattlefieldsGame, faction: FactionId) -> None:
    """Give a new faction its Headquarters and Campaign Leader, under names that it can change."""
    name = game.name(faction)[: LONGEST_NAME - 10].strip()
    card = Card(numbered(f"{name} HQ", game.owners()), (COMMAND_CENTER,), headquarters=True)
    game.realms[faction] = Realm(Court(f"Leader of {name}"), {card.name: card})
    game.newcomers.append(faction)


def endow(game: BattlefieldsGame, faction: FactionId, effects: Effects) -> None:
    """Fortify a starting Headquarters to the campaign's scope, and open its faction's books."""
    realm, settings = game.realms[faction], game.settings
    [card] = realm.cards.values()
    realm.put(replace(card, fortification=settings.scope, walls=Walls("", settings.scope)))
    effects.pay(faction, BATTLEFIELDS, 1, "Headquarters")
    effects.pay(faction, BUDGET, BUDGET.amount(settings.budget), "Starting Budget")
    effects.pay(faction, GLORY, settings.starting_glory, "Starting Glory")
    effects.pay(faction, SACRIFICE, settings.starting_sacrifice, "Starting Sacrifice")


def naming_prompt(game: BattlefieldsGame, faction: FactionId) -> Prompt:
    realm, begun = game.realms[faction], game.step != SETUP
    label = "Name my Headquarters"
    return Prompt(label, NameHeadquarters, lambda _: _naming_fields(realm), aside=begun, rare=begun, revises=True)


def prompts(game: BattlefieldsGame, faction: FactionId) -> Iterator[Prompt]:
    """Offer what a faction can do in Development about a lost Headquarters or Leader, its own or another's."""
    realm = game.realms[faction]
    seat = realm.headquarters
    if realm.court.free and not (seat and seat.recruits):
        if cards := [card for card in production.affordable(game, faction) if seat in (None, card)]:
            label = f"Refound my HQ · {price_tag(GLORY, map(production_price, cards))}"
            yield Prompt(label, Refound, lambda _: [pick_card(production.priced(cards))])
    elif not realm.court.free and realm.court.commanders:
        hint = f"{realm.court.leader} is then lost for good."
        name = Text("name", "The new Campaign Leader's name", hint=hint, examples=("The Regent",))
        yield Prompt("Promote a commander", Promote, lambda _: [name])
    if captives := _captives(game, faction):
        options = {game.name(owner): game.realms[owner].court.leader for owner in captives}
        label = aimed("Release", options.values())
        yield Prompt(label, Release, lambda _: [Pick("faction", "Whose Leader?", options)], target=sole(options))


def name_headquarters(game: BattlefieldsGame, faction: FactionId, command: NameHeadquarters, effects: Effects) -> str:
    realm = game.realms[faction]
    if faction not in game.newcomers or not (card := realm.headquarters):
        raise WrongStep("The Headquarters and its Leader are named at the start. Ask the coordinator for a correction.")
    court = realm.court
    leader = court.leader if command.leader is None else clean(command.leader, "A Campaign Leader's name")
    rank = court.rank if command.rank is None else read_choice(command.rank, RANKS, "rank")
    if rank == GREAT_LEADER and court.great_leader_in_army:
        raise Refusal("The Great Leader is unique, and yours is in your Army.")
    name = card.name if command.name is None else free_card_name(game, command.name, card.name)
    rename_card(realm, card.name, name)
    realm.court = replace(court, leader=leader, rank=rank)
    for bought in realm.purchases:
        bought.court = bought.court and replace(bought.court, leader=leader, rank=rank)
    effects.note(f"{game.name(faction)} is led by {leader}, from {name}.")
    return f"{leader} ({rank}) leads you from {name}."


def rename_card(realm: Realm, old: str, new: str) -> None:
    """Rename a card where it lies, and in the purchases that could bring it back."""
    realm.cards = {new if name == old else name: card for name, card in realm.cards.items()}
    realm.put(replace(realm.cards[new], name=new))
    for bought in realm.purchases:
        if old in bought.cards:
            earlier = bought.cards.pop(old)
            bought.cards[new] = earlier and replace(earlier, name=new)


@purchase
def refound(game: BattlefieldsGame, faction: FactionId, command: Refound, effects: Effects) -> Deed:
    """Mobilize the Campaign Leader as a new point of Production."""
    realm, card = game.realms[faction], own_card(game, faction, command.card)
    if (seat := realm.headquarters) and (seat.recruits or seat is not card):
        again = "" if seat.recruits else " Its Command Center can be rebuilt only there."
        raise Refusal(f"{seat.name} is still your Headquarters.{again}")
    if not realm.court.free:
        raise Refusal(f"A Headquarters needs a free Campaign Leader. {describe_court(game, realm.court)}")
    card = production.mobilize(game, faction, replace(card, headquarters=True), COMMAND_CENTER, effects)
    realm.court = replace(realm.court, commanders=card.production - 1)
    return Deed(f"refounded the Headquarters at {card.name}", f"{realm.court.leader} recruits minifigs again.")


@purchase
def promote(game: BattlefieldsGame, faction: FactionId, command: Promote, effects: Effects) -> Deed:
    realm = game.realms[faction]
    court, name = realm.court, clean(command.name, "A Campaign Leader's name")
    if court.free:
        raise Refusal(f"{court.leader} still leads you. A commander is promoted when the Leader is captive or dead.")
    if not court.commanders:
        raise Refusal("No commander survives to be promoted. More Production at a Headquarters would add one.")
    rank = "Commander" if court.rank == GREAT_LEADER else court.rank
    realm.court = Court(name, rank, commanders=court.commanders - 1, great_leader_in_army=court.great_leader_in_army)
    return Deed(f"promoted {name} to Campaign Leader", f"{court.leader} is lost for good.")


@purchase
def release(game: BattlefieldsGame, faction: FactionId, command: Release, effects: Effects) -> Deed:
    owner = game.find(command.faction)
    if owner not in _captives(game, faction):
        raise Refusal(f"You hold no Campaign Leader of {game.name(owner)}.")
    game.realms[faction].gifts.append(Gift(owner))
    return Deed(f"released {game.realms[owner].court.leader}", "They get home when Development ends.")


def restaff(realm: Realm) -> None:
    """Bring a working Command Center back to its full number of Workers."""
    if (seat := realm.headquarters) and seat.recruits and (realm.court.free or realm.court.commanders):
        realm.court = replace(realm.court, commanders=seat.production - 1)


def demoted(card: Card) -> Card:
    """Return a Headquarters as an ordinary card, without its minifig point."""
    return replace(card, headquarters=False, facilities=tuple(f for f in card.facilities if f.resource != MINIFIGS))


def describe_court(game: BattlefieldsGame, court: Court) -> str:
    state = "is dead" if court.dead else "is free"
    if court.captor is not None:
        state = f"is {game.whose(court.captor)} captive, until rescued in an Escapade"
    others = f" Also in command: {count(court.commanders, 'other')}." if court.commanders else ""
    return f"{court.leader} ({court.rank}) {state}.{others}"


def _captives(game: BattlefieldsGame, faction: FactionId) -> list[FactionId]:
    held = [owner for owner, realm in game.realms.items() if realm.court.captor == faction]
    return [owner for owner in held if Gift(owner) not in game.realms[faction].gifts]


def _naming_fields(realm: Realm) -> Iterator[Field]:
    yield Text("name", "Your Headquarters", prefill=realm.headquarters and realm.headquarters.name)
    yield Text("leader", "Your Campaign Leader", prefill=realm.court.leader)
    yield Pick("rank", "The Leader's rank", dict.fromkeys(RANKS, ""), prefill=realm.court.rank)
