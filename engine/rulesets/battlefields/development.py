"""Development: everyone spends at once, until they are done."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from engine.game import ANNOUNCEMENT, FactionId
from engine.prompts import Default, Prompt
from engine.rulesets.battlefields import army, fortification, headquarters, production, recruitment, resources, victory
from engine.rulesets.battlefields.commands import Done, ShowResources, TakeBack
from engine.rulesets.battlefields.purchases import require_developing, take_back_fields
from engine.rulesets.battlefields.state import DEVELOPMENT, FIRST_DEVELOPMENT, OFFENSIVE, Campaign, Gift
from engine.table import Table
from engine.wording import listed

NOTHING_MORE = Default(Done(), "nothing more is bought")


def open_development(campaign: Campaign, table: Table) -> None:
    """Open Development. Nobody is asked once the campaign is won, since no purchase could change that."""
    campaign.battle, campaign.developing = None, list(campaign.factions) if len(campaign.landed()) > 1 else []
    table.open(DEVELOPMENT)


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    if faction not in campaign.developing:
        return
    realm, first = campaign.realms[faction], campaign.step == FIRST_DEVELOPMENT
    yield done_prompt(campaign)
    for chapter in (headquarters, recruitment, production, fortification):
        yield from chapter.prompts(campaign, faction)
    if realm.purchases:
        yield Prompt("Take back", TakeBack, lambda _: take_back_fields(realm), aside=True)
    if first:
        yield headquarters.naming_prompt(campaign, faction)
    yield Prompt("My resources", ShowResources, aside=True, rare=True)


def done_prompt(campaign: Campaign) -> Prompt:
    task = "buy a starting Army" if campaign.step == FIRST_DEVELOPMENT else "develop"
    return Prompt("Done", Done, owed=f"{task}, then tap Done", default=NOTHING_MORE, aside=True)


def finish(campaign: Campaign, faction: FactionId, command: Done, table: Table) -> str:
    require_developing(campaign, faction)
    realm, name = campaign.realms[faction], campaign.name(faction)
    if campaign.step == FIRST_DEVELOPMENT and not realm.units:
        table.warn("You have no Army yet, and cannot recruit again until after this round's battle.")
    campaign.developing.remove(faction)
    seal_purchases(campaign, faction)
    table.note(f"{name} is done.")
    if victory.ending(campaign) and campaign.step == DEVELOPMENT:
        return "You are done, and this is the last round."
    receipt = "You are done. Your Budget, Glory and Sacrifice carry over."
    if not realm.loot:
        return receipt
    patching = any(card.patch for card in realm.cards.values())
    unused = "Unused loot that patches no breach" if patching else "Unused loot"
    loss = f"{unused} disappears when Development ends: {listed(map(str, realm.loot.values()))}."
    # Loot of what a faction produces anyway allows it nothing more, so losing that is not worth a question.
    if any(loot.resource not in resources.produced(realm, loot.kind) for loot in realm.loot.values()):
        table.note_loss(faction, loss)
    return f"{receipt} {loss}"


def seal_purchases(campaign: Campaign, faction: FactionId) -> None:
    """Put a faction's purchases so far beyond taking back, and into the announcement."""
    realm = campaign.realms[faction]
    _record(campaign, faction, [bought.deed for bought in realm.purchases])
    realm.purchases = []


def close(campaign: Campaign, table: Table) -> None:
    first = campaign.step == FIRST_DEVELOPMENT
    for faction, realm in campaign.realms.items():
        for gift in realm.gifts:
            _deliver(campaign, faction, gift)
        realm.gifts = []
        if not first:
            _record(campaign, faction, list(fortification.patch_breaches(campaign, faction)))
        resources.restore_production(realm)
        headquarters.restaff(realm)
        army.forget_designs(realm)
    campaign.newcomers = []
    table.open(OFFENSIVE if first else ANNOUNCEMENT)


def _deliver(campaign: Campaign, giver: FactionId, gift: Gift) -> None:
    realm = campaign.realms.get(gift.to, campaign.realms[giver])
    if gift.unit:
        army.enlist(realm, gift.unit)
    elif realm.court.captor == giver:
        realm.court = replace(realm.court, captor=None)


def _record(campaign: Campaign, faction: FactionId, deeds: list[str]) -> None:
    if deeds:
        told = (deed + f" ({times} times)" * (times > 1) for deed, times in Counter(deeds).items())
        campaign.record(campaign.step, f"{campaign.banner(faction)} {'; '.join(told)}.")
