"""Development: everyone spends at once, until they are done."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from engine.contract import Acts
from engine.effects import Effects
from engine.game import ANNOUNCEMENT, FactionId
from engine.prompts import Default, Prompt
from engine.rulesets.battlefields import army, fortification, headquarters, production, recruitment, resources, victory
from engine.rulesets.battlefields.commands import Done, Recruit, ShowResources, TakeBack
from engine.rulesets.battlefields.purchases import require_developing, take_back_fields
from engine.rulesets.battlefields.state import DEVELOPMENT, FIRST_DEVELOPMENT, OFFENSIVE, BattlefieldsGame, Gift
from engine.wording import listed

NOTHING_MORE = Default(Done(), "nothing more is bought")
ACTS: Acts = {"Recruit": Recruit, "Done": Done}


def open_development(game: BattlefieldsGame, effects: Effects) -> None:
    """Open Development. Nobody is asked once the campaign is won, since no purchase could change that."""
    game.battle, game.developing = None, list(game.factions) if len(game.landed()) > 1 else []
    effects.open(DEVELOPMENT)


def prompts(game: BattlefieldsGame, faction: FactionId) -> Iterator[Prompt]:
    if faction not in game.developing:
        return
    realm, first = game.realms[faction], game.step == FIRST_DEVELOPMENT
    yield done_prompt(game)
    for chapter in (headquarters, recruitment, production, fortification):
        yield from chapter.prompts(game, faction)
    if realm.purchases:
        yield Prompt("Take back", TakeBack, lambda _: take_back_fields(realm), aside=True)
    if first:
        yield headquarters.naming_prompt(game, faction)
    yield Prompt("My resources", ShowResources, aside=True, rare=True)


def done_prompt(game: BattlefieldsGame) -> Prompt:
    task = "buy a starting Army" if game.step == FIRST_DEVELOPMENT else "develop"
    return Prompt("Done", Done, owed=f"{task}, then tap Done", default=NOTHING_MORE, aside=True)


def finish(game: BattlefieldsGame, faction: FactionId, command: Done, effects: Effects) -> str:
    require_developing(game, faction)
    realm, name = game.realms[faction], game.name(faction)
    if game.step == FIRST_DEVELOPMENT and not realm.units:
        effects.warn("You have no Army yet, and cannot recruit again until after this round's battle.", "no army")
    game.developing.remove(faction)
    finalise_purchases(game, faction)
    effects.note(f"{name} is done.")
    if victory.ending(game) and game.step == DEVELOPMENT:
        return "You are done, and this is the last round."
    receipt = "You are done. Your Budget, Glory and Sacrifice carry over."
    if not realm.loot:
        return receipt
    patching = any(card.patch for card in realm.cards.values())
    unused = "Unused loot that patches no breach" if patching else "Unused loot"
    loss = f"{unused} disappears when Development ends: {listed(map(str, realm.loot.values()))}."
    # Loot of what a faction produces anyway allows it nothing more, so losing that is not worth a question.
    if any(loot.resource not in resources.produced(realm, loot.kind) for loot in realm.loot.values()):
        effects.note_loss(faction, loss, "loot", realm.loot)
    return f"{receipt} {loss}"


def finalise_purchases(game: BattlefieldsGame, faction: FactionId) -> None:
    """Put a faction's purchases so far beyond taking back, and into the announcement."""
    realm = game.realms[faction]
    _record(game, faction, [bought.deed for bought in realm.purchases])
    realm.purchases = []


def close(game: BattlefieldsGame, effects: Effects) -> None:
    first = game.step == FIRST_DEVELOPMENT
    for faction, realm in game.realms.items():
        for gift in realm.gifts:
            _deliver(game, faction, gift)
        realm.gifts = []
        if not first:
            _record(game, faction, list(fortification.patch_breaches(game, faction)))
        resources.restore_production(realm)
        headquarters.restaff(realm)
        army.forget_designs(realm)
    game.newcomers = []
    effects.open(OFFENSIVE if first else ANNOUNCEMENT)


def _deliver(game: BattlefieldsGame, giver: FactionId, gift: Gift) -> None:
    realm = game.realms.get(gift.to, game.realms[giver])
    if gift.unit:
        army.enlist(realm, gift.unit)
    elif realm.court.captor == giver:
        realm.court = replace(realm.court, captor=None)


def _record(game: BattlefieldsGame, faction: FactionId, deeds: list[str]) -> None:
    if deeds:
        told = (deed + f" ({times} times)" * (times > 1) for deed, times in Counter(deeds).items())
        game.record(game.step, f"{game.banner(faction)} {'; '.join(told)}.")
