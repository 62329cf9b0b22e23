"""What players see of a Battlefields campaign. The cards lie face up, so everyone sees the same."""

from collections.abc import Iterator

from engine.audiences import Viewer
from engine.game import ANNOUNCEMENT, SETUP, FactionId
from engine.reports import Line, Picture, Section, Strong, row
from engine.rulesets.battlefields import battle, briefing, cards, consequences, deployment, offensive, rotation, victory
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
    BattlefieldsGame,
    Card,
)
from engine.wording import clipped, count, listed

HEADINGS = (briefing.THE_BATTLE, FIRST_DEVELOPMENT, DEVELOPMENT)
LONGEST_ROLL = 200
BEFORE_DONE = "Recruit buys units. Battlefields, Production and Fortification are under My choices. Done is final."


def status(game: BattlefieldsGame, viewer: Viewer) -> list[Line]:
    if game.step == SETUP:
        return [_set_up(game)]
    lines = list(_outlook(game))
    if game.battle:
        lines += _battle(game, game.battle)
        if game.step == DEPLOYMENT and viewer.faction in set(game.battle.sides) - set(game.battle.forces):
            lines += deployment.advice(game, game.battle, viewer.faction)
    elif game.step == OFFENSIVE:
        lines += offensive.advice(game, game.offensive) if viewer.faction == game.offensive else [offensive.THE_CHOICE]
    elif viewer.faction is not None and viewer.faction in game.developing:
        lines += _development(game, viewer.faction)
    else:
        lines += game.events.get(briefing.THE_BATTLE, [])
        lines += [BEFORE_DONE] * (viewer.faction is None and bool(game.developing))
    return lines


def board(game: BattlefieldsGame, viewer: Viewer) -> list[Section]:
    return [holdings(game, faction) for faction in game.factions]


def picture(game: BattlefieldsGame, viewer: Viewer, around: str | None) -> Picture | None:
    if around is not None:
        owner, card = cards.find_card(game, around)
        return picture_of(game, {owner: [card]})
    hands = {faction: realm.cards.values() for faction, realm in game.realms.items()}
    return picture_of(game, hands) if hands else None


def results(game: BattlefieldsGame, viewer: Viewer) -> list[Section]:
    return game.recorded(HEADINGS)


def holdings(game: BattlefieldsGame, faction: FactionId) -> Section:
    realm = game.realms[faction]
    lines = [_card_row(card) for card in realm.cards.values()] or ["No Battlefields."]
    lines.append(f"Army, {inches(realm.strength)}: {muster(realm)}. {describe_court(game, realm.court)}")
    return Section(game.banner(faction), lines)


def remark(game: BattlefieldsGame, faction: FactionId) -> str:
    held, bricks, _ = victory.rank(game, faction)
    if not held:
        return ""
    return f"{count(bricks, 'brick')} on cards{'' if game.realms[faction].headquarters else ', no HQ'}"


def _card_row(card: Card) -> Line:
    facilities = ", ".join(f"{facility.name} ({cards.describe_facility(facility)})" for facility in card.facilities)
    defenses = cards.describe_defenses(card) if card.fortification else ""
    return row(card.name, cards.describe_levels(card), facilities, defenses)


def _set_up(game: BattlefieldsGame) -> Line:
    settings = game.settings
    rounds = rotation.planned_rounds(game)
    length = f", over {count(rounds, 'round')}" if rounds else ""
    return (
        f'Most Battlefields wins{length}. Each faction has {settings.budget} Unit Inches (U") to spend on units, '
        f"and a minifig costs 1. Alert, which caps a unit's Size and value, starts at {settings.alert}."
    )


def _outlook(game: BattlefieldsGame) -> Iterator[Line]:
    alert, rounds = f"Alert {game.alert}", game.settings.rounds
    worth = f'{alert}: a new unit can be worth up to {count(game.alert, "Unit Inch", "Unit Inches")} (U").'
    if game.step == FIRST_DEVELOPMENT:
        yield worth
        yield (Strong(game.name(game.offensive)), " then has the Offensive: the right to attack.")
    elif game.step in (OFFENSIVE, DEPLOYMENT):
        last = " This is the last round." if rounds and game.round >= rounds else ""
        yield f"{alert}: units up to Size {game.alert} can travel. A minifig is Size 1.{last}"
    elif game.step in (DEVELOPMENT, ANNOUNCEMENT):
        if victory.ending(game):
            yield "The campaign ends with this round."
        else:
            yield from [worth] * (game.step == DEVELOPMENT)
            yield (Strong(game.name(rotation.next_offensive(game))), " has the next Offensive.")


def _battle(game: BattlefieldsGame, fight: Battle) -> Iterator[Line]:
    title = Strong(briefing.battle_title(game, fight))
    if outcome := fight.outcome:
        disputed = " and disputed" * bool(outcome.disputers)
        yield (title, f", as reported by {game.name(outcome.reporter)}{disputed}:")
        yield from consequences.describe(game, fight, outcome)
        yield from battle.reservations(game, fight, outcome)
    elif game.step == BATTLE:
        yield (title, " is ready to fight, as its set-up sheet shows.")
    else:
        yield (title, f". {briefing.stakes(game, fight)}")
        for side, force in fight.forces.items():
            yield f"{game.name(side)} deploys {briefing.describe_force(force)}."
        yield from deployment.prospects(game, fight)


def _development(game: BattlefieldsGame, faction: FactionId) -> Iterator[Line]:
    realm = game.realms[faction]
    if realm.units:
        yield clipped(f"Your Army: {muster(realm)}.", LONGEST_ROLL)
    yield 'U" buy units, and must last the whole campaign.'
    yield "Glory buys Battlefields and Production, which unlocks new units. Keep some to attack."
    yield "Sacrifice buys Fortification: walls, and a free garrison. Keep some to rush defenders."
    if not realm.cards:
        yield "With no Battlefield you produce nothing, not even minifigs, and can gain one only by conquest."
    elif len(realm.cards) > game.alert:
        yield "With more Battlefields than the Alert level, you can gain another only by conquest."
    elif len(realm.cards) > game.has(faction, GLORY):
        yield f"A new Battlefield would cost {GLORY(len(realm.cards))}, which is more than you have."
    if realm.loot:
        yield f"Loot to use now or never: {listed(map(str, realm.loot.values()))}."
    if not realm.court.free:
        yield describe_court(game, realm.court)
        if realm.headquarters and not realm.court.commanders:
            yield "More Production at your Headquarters adds a commander, whom you can promote."
    if realm.cards and not any(card.recruits for card in realm.cards.values()):
        yield "You recruit no minifigs until a free Leader refounds your Headquarters, as a point of Production."
