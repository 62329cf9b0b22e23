"""The Planning Phase: weather and income, then sealed orders, which are all carried out together."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from engine.audiences import EVERYONE, PUBLIC, only_side
from engine.game import Command, FactionId
from engine.prompts import Default, Form, Prompt
from engine.reports import Line, Report, Section, Strong
from engine.rulesets.frontline import atlas, briefing, orders, reinforcements, reserves, supply, weather
from engine.rulesets.frontline.commands import ClearZone, DigIn, Hold, HoldTheRest, Move, Raise, Reinforce
from engine.rulesets.frontline.ground import TAKEN, engage, field_army, free_bases, hand_over, occupy, record_gains
from engine.rulesets.frontline.lookup import army_field
from engine.rulesets.frontline.movement import march
from engine.rulesets.frontline.rosters import SPEED, army_class, describe_units
from engine.rulesets.frontline.state import ACTION, PLANNING, Army, ArmyId, Campaign, SideId, Tally, Works
from engine.rulesets.frontline.victory import recount
from engine.table import Table
from engine.wording import count

OWED = "give orders"
ALL_HOLD = Default(HoldTheRest(), "armies without orders hold")
WORKS = "Along the front"
OWN_DICE = " (its commander's own dice)"
Dispatches = dict[SideId, list[Line]]


def open_week(campaign: Campaign, table: Table) -> list[Line]:
    for army in campaign.armies.values():
        army.route = []
        if army.place not in campaign.battles:
            army.came_from = ""
    dice = weather.roll(campaign, table)
    reserves.pay_income(campaign)
    table.open(PLANNING, sealed=True)
    sky = weather.CHART[campaign.weather]
    effects = [*weather.on_the_march(sky), *weather.in_battle(sky)] if campaign.weather else []
    return [(Strong(str(sky)), f" ({dice})"), *effects, "Commanders give each army one order, in secret."]


def prompts(campaign: Campaign, faction: FactionId) -> list[Prompt]:
    # Every answer lists every commander's prompts, so the armies are gone through only once.
    if not (armies := orders.free_armies(campaign, faction)):
        return list(_levy_prompts(campaign, faction))
    sky, waiting = weather.CHART[campaign.weather], False
    mobile, depleted, builders = [], [], []
    for army in armies:
        kind = army_class(army)
        waiting |= army.order is None
        if sky.pace(kind).best:
            mobile.append(army)
        if reinforcements.may_reinforce(campaign, army):
            depleted.append(army)
        if kind == "airborne" and supply.landing_zone(campaign, army) != supply.EXPANDED:
            builders.append(army)
    several, offers = len(armies) > 1, []
    given = {army.order.kind for army in armies if army.order}

    def offer(label: str, command: type[Command], form: Form, able: list[Army], *kinds: str) -> Prompt:
        """Return an order's prompt. If just one of several armies can obey, it names that one and does not ask."""
        revises = not given.isdisjoint(kinds)
        if several and len(able) == 1:
            subject, names = {"army": able[0].number}, {"army": able[0].name}
            return Prompt(f"{label}: {able[0].name}", command, form, subject, revises=revises, names=names)
        return Prompt(label, command, form, revises=revises, about=("army",) * several)

    if mobile:
        offers.append(offer("Move", Move, partial(orders.move_fields, campaign, mobile), mobile, "move"))
    offers.append(offer("Dig in", DigIn, lambda _: army_field(armies), armies, "dig in"))
    if waiting:
        offers.append(Prompt("Hold the rest" if several else "Hold", HoldTheRest, owed=OWED, default=ALL_HOLD))
    if several or not waiting:
        offers.append(replace(offer("Hold", Hold, lambda _: army_field(armies), armies, "hold"), rare=waiting))
    if depleted:
        form = partial(reinforcements.reinforce_fields, campaign, depleted, suggest="reinforce" not in given)
        offers.append(offer("Reinforce", Reinforce, form, depleted, "reinforce"))
    if builders:
        label = "Expand the LZ" if supply.landing_zone(campaign, builders[0]) else "Clear an LZ"
        label = label if len(builders) == 1 else "Clear or expand an LZ"
        offers.append(offer(label, ClearZone, lambda _: army_field(builders), builders, "clear", "expand"))
    return offers


def close(campaign: Campaign, table: Table) -> None:
    """Carry out every order, then open the Action Phase with its battles."""
    dispatches: Dispatches = {side: [] for side in campaign.sides}
    owners = dict(campaign.owners)
    _raise_levies(campaign)
    paths: dict[ArmyId, list[str]] = {}
    flying: set[ArmyId] = set()
    for army in campaign.armies.values():
        if army.order and army.order.kind == "move":
            reach = _brave_weather(campaign, army, dispatches, table)
            if reach:
                paths[army.number] = army.order.path[:reach]
            # An airborne army that the weather has slowed moves as infantry, on the ground.
            if reach == SPEED["airborne"]:
                flying.add(army.number)
        elif army.order:
            _work(campaign, army, dispatches, table)
    march(campaign, paths, flying, table)
    for army in campaign.armies.values():
        if army.number in paths and table.was_thrown(orders.WEATHER_DIE, army.number):
            _label_own_die(campaign, army, table)
        army.order = None
    engage(campaign, holding=campaign.armies.keys() - paths.keys())
    occupy(campaign)
    record_gains(campaign, owners)
    for battle in campaign.battles.values():
        # Last week's silence must not pass for an answer, and the ways back may have changed.
        battle.deferring, battle.retreats = [], {}
        battle.tallies = {number: tally for number, tally in battle.tallies.items() if tally != Tally()}
    recount(campaign, table, "The march")
    table.open(ACTION)
    _report(campaign, dispatches, table)


def _levy_prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    side = campaign.side_of(faction)
    if campaign.armies_of(faction) or not free_bases(campaign, side):
        return
    levy = campaign.levies.get(faction)
    for label, by, pooled in (("Raise an army", "units", False), ("Raise one by points", "points", True)):
        revises = levy is not None and bool(levy.pooled) == pooled
        form = partial(reinforcements.raise_fields, campaign, faction, pooled=pooled)
        yield Prompt(label, Raise, form, {"by": by}, rare=levy is not None and not revises, revises=revises)
    owed = "" if faction in campaign.levies else "raise an army or pass"
    yield Prompt("Pass", HoldTheRest, owed=owed, default=Default(HoldTheRest(), "no army is raised"), aside=True)


def _raise_levies(campaign: Campaign) -> None:
    for faction in campaign.factions:
        if levy := campaign.levies.get(faction):
            army = field_army(campaign, faction, levy, levy.place)
            reserves.spend(campaign, army.side, levy.units, f"{army.name} is raised")
            campaign.record(WORKS, f"{campaign.name(faction)} raises {army.name} at {army.place}.")
    campaign.levies = {}


def _brave_weather(campaign: Campaign, army: Army, dispatches: Dispatches, table: Table) -> int:
    """Return how many territories the weather allows an army. It rolls only if failing could shorten the move."""
    assert army.order is not None
    pace, path = orders.pace(campaign, army), army.order.path
    if min(len(path), pace.best) <= pace.sure:
        return pace.sure
    die = table.roll(orders.WEATHER_DIE, army.number, only_side(army.side))
    reach = pace.best if die >= pace.needs else pace.otherwise
    outcome = "keeps its pace" if die >= pace.needs else f"gets no farther than {[army.place, *path][reach]}"
    rolled = f"rolls {die}{OWN_DICE * table.was_thrown(orders.WEATHER_DIE, army.number)}"
    dispatches[army.side].append(f"{army.name} needs a {pace.needs}+ against the weather, {rolled}, and {outcome}.")
    return reach


def _label_own_die(campaign: Campaign, army: Army, table: Table) -> None:
    """Tell everyone of a typed die that gained an army anything. Any other would show that it meant to go farther."""
    pace = orders.pace(campaign, army)
    if pace.sure < pace.best and (not pace.sure or len(army.route) - 1 > pace.sure):
        die = table.roll(orders.WEATHER_DIE, army.number, only_side(army.side))
        campaign.record(WORKS, f"{army.name} beats the weather with a {die}{OWN_DICE}.")


def _work(campaign: Campaign, army: Army, dispatches: Dispatches, table: Table) -> None:
    """Carry out an order that is not a move."""
    assert army.order is not None
    match army.order.kind:
        case "dig in":
            first, second, bunkers = (
                table.roll(orders.WORKS_DICE, army.number, EVERYONE, index=index, sides=sides)
                for index, sides in enumerate(orders.WORKS_SIDES)
            )
            works = campaign.works.setdefault(army.place, Works())
            works.obstacles += [first * 2, second * 2]
            works.bunkers += bunkers
            dug = f'{first * 2}" and {second * 2}" of obstacles, and {count(bunkers, "bunker")}'
            source = OWN_DICE * table.was_thrown(orders.WORKS_DICE, army.number)
            campaign.record(WORKS, f"{army.name} digs in at {army.place}: {dug}{source}.")
        case "clear" | "expand":
            hand_over(campaign, army.place, army.side)
            campaign.landing_zones[army.place] = supply.CLEARED if army.order.kind == "clear" else supply.EXPANDED
            campaign.record(WORKS, f"{army.name} {army.order.kind}s an LZ at {army.place}.")
        case "reinforce":
            reinforcements.deliver(campaign, army, army.order.units)
            dispatches[army.side].append(f"{army.name} is reinforced with {describe_units(army.order.units)}.")


def _report(campaign: Campaign, dispatches: Dispatches, table: Table) -> None:
    moves = [f"{army.name}: {' → '.join(army.route)}" for army in campaign.armies.values() if army.route]
    battles = [briefing.headline(campaign, battle) for battle in campaign.battles.values()]
    sections = [Section("Battles", battles), Section("Moves", moves), *campaign.recorded([TAKEN])]
    sections.append(Section(WORKS, campaign.events.pop(WORKS, [])))
    report = Report(EVERYONE, f"⚔️ {campaign.this_round}: the armies march", sections=sections, colour="red")
    report.lines = [str(weather.CHART[campaign.weather])] if campaign.weather else []
    if battles:
        sections.append(Section("Next", ["If you are in a battle, My choices has your briefing."]))
        report.picture = atlas.picture(campaign, PUBLIC, None)
    else:
        # The announcement follows at once, and its map would be this one again.
        sections.append(Section("Next", ["No battles. The coordinator announces the results."]))
    if any(section.lines for section in sections[:-1]):
        table.tell(report)
    for side, lines in dispatches.items():
        if lines:
            table.tell(Report(only_side(side), "📨 Dispatches", lines, colour=campaign.sides[side].colour))
