"""What players see of a Battlefields campaign. The cards lie face up, so everyone sees the same."""

from collections.abc import Iterator

from engine.audiences import Viewer
from engine.game import ANNOUNCEMENT, SETUP, FactionId
from engine.reports import Line, Picture, Section, Strong, row
from engine.rulesets.battlefields import battle, cards, consequences, offensive, rotation, sheet, victory
from engine.rulesets.battlefields.army import muster
from engine.rulesets.battlefields.hands import picture_of
from engine.rulesets.battlefields.headquarters import describe_court
from engine.rulesets.battlefields.prices import inches
from engine.rulesets.battlefields.state import (
    BATTLE,
    DEPLOYMENT,
    DEVELOPMENT,
    FIRST_DEVELOPMENT,
    GLORY,
    OFFENSIVE,
    Battle,
    Campaign,
    Card,
)
from engine.wording import clipped, count, listed

HEADINGS = (FIRST_DEVELOPMENT, sheet.THE_BATTLE, DEVELOPMENT)
LONGEST_ROLL = 200


def status(campaign: Campaign, viewer: Viewer) -> list[Line]:
    if campaign.step == SETUP:
        return [_set_up(campaign)]
    lines = list(_outlook(campaign))
    if campaign.battle:
        lines += _battle(campaign, campaign.battle)
    elif campaign.step == OFFENSIVE and viewer.faction == campaign.offensive:
        lines += offensive.advice(campaign, campaign.offensive)
    elif viewer.faction is not None and viewer.faction in campaign.developing:
        lines += _development(campaign, viewer.faction)
    else:
        lines += campaign.events.get(sheet.THE_BATTLE, [])
    return lines


def board(campaign: Campaign, viewer: Viewer) -> list[Section]:
    return [holdings(campaign, faction) for faction in campaign.factions]


def picture(campaign: Campaign, viewer: Viewer, around: str | None) -> Picture | None:
    if around is not None:
        owner, card = cards.find_card(campaign, around)
        return picture_of(campaign, {owner: [card]})
    hands = {faction: realm.cards.values() for faction, realm in campaign.realms.items()}
    return picture_of(campaign, hands) if hands else None


def results(campaign: Campaign) -> list[Section]:
    return campaign.recorded(HEADINGS)


def holdings(campaign: Campaign, faction: FactionId) -> Section:
    realm = campaign.realms[faction]
    lines = [_card_row(card) for card in realm.cards.values()] or ["No Battlefields."]
    lines.append(f"Army, {inches(realm.strength)}: {muster(realm)}. {describe_court(campaign, realm.court)}")
    return Section(campaign.banner(faction), lines)


def remark(campaign: Campaign, faction: FactionId) -> str:
    held, bricks, _ = victory.rank(campaign, faction)
    if not held:
        return ""
    return f"{count(bricks, 'brick')} on cards{'' if campaign.realms[faction].headquarters else ', no HQ'}"


def _card_row(card: Card) -> Line:
    facilities = ", ".join(f"{facility.name} ({cards.describe_facility(facility)})" for facility in card.facilities)
    defenses = cards.describe_defenses(card) if card.fortification else ""
    return row(card.name, cards.describe_levels(card), facilities, defenses)


def _set_up(campaign: Campaign) -> Line:
    settings = campaign.settings
    rounds = rotation.planned_rounds(campaign)
    length = f", over {count(rounds, 'round')}" if rounds else ""
    return f'A Budget of {settings.budget} Unit Inches (U") each, from Alert {settings.alert}{length}.'


def _outlook(campaign: Campaign) -> Iterator[Line]:
    alert, rounds = f"Alert {campaign.alert}", campaign.settings.rounds
    if campaign.step == FIRST_DEVELOPMENT:
        yield (f"{alert} · ", Strong(campaign.name(campaign.offensive)), " has the Offensive after this.")
    elif campaign.step in (OFFENSIVE, DEPLOYMENT):
        last = " This is the last round." if rounds and campaign.round >= rounds else ""
        yield f"{alert}: units up to Size {campaign.alert} can travel.{last}"
    elif campaign.step in (DEVELOPMENT, ANNOUNCEMENT):
        if victory.ending(campaign):
            yield "The campaign ends with this round."
        else:
            yield (f"{alert} · ", Strong(campaign.name(rotation.next_offensive(campaign))), " has the next Offensive.")


def _battle(campaign: Campaign, fight: Battle) -> Iterator[Line]:
    title = Strong(sheet.battle_title(campaign, fight))
    if outcome := fight.outcome:
        disputed = " and disputed" * bool(outcome.disputers)
        yield (title, f", as reported by {campaign.name(outcome.reporter)}{disputed}:")
        yield from consequences.describe(campaign, fight, outcome)
        yield from battle.reservations(campaign, fight, outcome)
    elif campaign.step == BATTLE:
        yield (title, " is ready to fight, as its set-up sheet shows.")
    else:
        yield (title, f". {sheet.stakes(campaign, fight)}")
        for side, force in fight.forces.items():
            yield f"{campaign.name(side)} deploys {sheet.describe_force(force)}."


def _development(campaign: Campaign, faction: FactionId) -> Iterator[Line]:
    realm = campaign.realms[faction]
    if realm.units:
        yield clipped(f"Your Army: {muster(realm)}.", LONGEST_ROLL)
    if campaign.step == FIRST_DEVELOPMENT:
        yield "Your Budget must last the whole campaign. Keep some Glory to attack, and Sacrifice to rush defenders."
    elif campaign.alert < len(realm.cards) <= campaign.has(faction, GLORY):
        yield "With more Battlefields than the Alert level, you can gain another only by conquest."
    if realm.loot:
        yield f"Loot to use now or never: {listed(map(str, realm.loot.values()))}."
    if not realm.court.free:
        yield describe_court(campaign, realm.court)
        if realm.headquarters and not realm.court.commanders:
            yield "More Production at your Headquarters adds a commander, whom you can promote."
    if realm.cards and not any(card.recruits for card in realm.cards.values()):
        yield "You recruit no minifigs until a free Leader refounds your Headquarters, as a point of Production."
