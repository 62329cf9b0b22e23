"""When things go wrong: forfeits, void battles, retirements, and orders that a correction has made illegal."""

from engine.audiences import only_side
from engine.contract import Fixture
from engine.game import SETUP, FactionId
from engine.refusal import Refusal
from engine.reports import Report
from engine.rulesets.frontline import aftermath, briefing, orders, reinforcements, retreats
from engine.rulesets.frontline.ground import engage, free_bases
from engine.rulesets.frontline.state import ACTION, NOBODY, Army, Battle, Campaign, Order, SideId
from engine.rulesets.frontline.supply import landing_zone
from engine.rulesets.frontline.victory import recount
from engine.table import Table


def fixtures(campaign: Campaign) -> list[Fixture]:
    return [
        Fixture(
            str(battle.number),
            f"the battle of {battle.place}",
            _opponents_first(campaign, battle),
            ready=not briefing.choosing(battle),
            reported=bool(battle.claims),
            reportable=True,
        )
        for battle in campaign.battles.values()
        if battle.verdict is None
    ]


def forfeit(campaign: Campaign, fixture: Fixture, faction: FactionId, table: Table) -> None:
    """Take a commander's armies out of a battle. They fall back as if beaten."""
    battle = _battle(campaign, fixture)
    battle.forfeited += [army.number for army in campaign.fighting(battle) if army.commander == faction]
    engage(campaign)
    for peril in retreats.perils(campaign, battle, campaign.side_of(faction)):
        table.note_loss(faction, peril)
    _follow_up(campaign, battle, table)


def void(campaign: Campaign, fixture: Fixture, table: Table) -> None:
    """Call a battle off: all who moved in go back, and nothing is lost."""
    battle = _battle(campaign, fixture)
    battle.ruling, battle.unfought = NOBODY, "void"
    _follow_up(campaign, battle, table)


def retire(campaign: Campaign, faction: FactionId, table: Table) -> None:
    """Take a commander's armies off the map. The land and the reserve are the side's, and stay."""
    for army in campaign.armies_of(faction):
        del campaign.armies[army.number]
    for kept in (campaign.drafts, campaign.wishes, campaign.levies):
        kept.pop(faction, None)


def withdraw(campaign: Campaign, faction: FactionId, table: Table) -> None:
    """Drop a commander's sealed orders, and a sealed bonus that no team-mate in the battle shares."""
    orders.drop(campaign, faction)
    for battle in campaign.battles.values():
        if set(campaign.combatants(battle)) & set(campaign.allies(faction)) == {faction}:
            battle.picks.pop(campaign.side_of(faction), None)


def mend(campaign: Campaign, table: Table) -> None:
    """Match the battles to where armies now stand, and turn orders that have become illegal into holds."""
    if campaign.step == SETUP:
        return
    for battle in engage(campaign):
        table.call(*campaign.combatants(battle))
    for battle in list(campaign.battles.values()):
        if briefing.show_bonuses(campaign, battle, table):
            table.call(*campaign.combatants(battle))
        if battle.verdict is not None and campaign.step != ACTION:
            aftermath.conclude(campaign, [battle], table)
    recount(campaign, table, "Set right")
    _void_illegal_orders(campaign, table)


def _opponents_first(campaign: Campaign, battle: Battle) -> list[FactionId]:
    """Return a battle's commanders with two enemies first, since theirs is the consent that settles a date."""
    first, *others = campaign.combatants(battle)
    enemies = [other for other in others if campaign.side_of(other) != campaign.side_of(first)]
    return list(dict.fromkeys([first, *enemies, *others]))


def _void_illegal_orders(campaign: Campaign, table: Table) -> None:
    # Each is checked against those before it, so that a smaller reserve voids no more orders than it must.
    given = [(army, army.order) for army in campaign.armies.values() if army.order]
    levies, campaign.levies = campaign.levies, dict.fromkeys(campaign.levies)
    for army, _ in given:
        army.order = Order("hold")
    for army, order in given:
        try:
            _check(campaign, army, order)
            army.order = order
        except Refusal as refusal:
            _tell(army.side, f"{army.name} now holds. {refusal}", table)
    for faction in campaign.factions:
        if levy := levies.get(faction):
            side = campaign.side_of(faction)
            try:
                if campaign.armies_of(faction) or levy.place not in free_bases(campaign, side):
                    raise Refusal("That takes a commander with no army, and a friendly base free of battle.")
                reinforcements.require_funds(campaign, side, levy.units)
                campaign.levies[faction] = levy
            except Refusal as refusal:
                _tell(side, f"{levy.name} will not be raised. {refusal}", table)


def _check(campaign: Campaign, army: Army, order: Order) -> None:
    if order.kind != "hold" and army.place in campaign.battles:
        raise Refusal(f"It is pinned by the battle of {army.place}.")
    if order.kind == "reinforce":
        reinforcements.check(campaign, army, order.units)
    elif order.kind in ("clear", "expand"):
        if reason := orders.zone_bar(campaign, army):
            raise Refusal(reason)
        if (order.kind == "expand") != bool(landing_zone(campaign, army)):
            raise Refusal(f"The LZ at {army.place} is not as it was.")
    elif order.kind == "move":
        neighbours = campaign.theatre.graph.neighbours[army.place]
        if order.path[0] not in neighbours or army.place in order.path:
            raise Refusal(f"Its path does not lead on from {army.place}.")


def _tell(side: SideId, text: str, table: Table) -> None:
    table.tell(Report(only_side(side), "An order is void", [text, "It can be given again while Planning is open."]))


def _battle(campaign: Campaign, fixture: Fixture) -> Battle:
    return next(battle for battle in campaign.battles.values() if str(battle.number) == fixture.id)


def _follow_up(campaign: Campaign, battle: Battle, table: Table) -> None:
    """Outside the Action Phase no Results are coming, so a battle left over from earlier is wound up at once."""
    table.call(*(campaign.armies[number].commander for number in battle.armies))
    if campaign.step != ACTION:
        aftermath.conclude(campaign, [battle], table)
    mend(campaign, table)
