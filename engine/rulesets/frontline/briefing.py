"""Before a battle: its briefing, and the sealed bonuses."""

from collections.abc import Iterator

from engine.audiences import EVERYONE, Audience, only
from engine.fields import Pick, read_choice
from engine.game import FactionId
from engine.prompts import Default, Prompt
from engine.refusal import Refusal
from engine.reports import Line, Report, Section, row
from engine.rulesets.frontline import supply, weather
from engine.rulesets.frontline.commands import Bonus
from engine.rulesets.frontline.lookup import own_battle
from engine.rulesets.frontline.state import Battle, Campaign, SideId, Works
from engine.table import Table
from engine.wording import count, listed

BOMBARDMENT = "Preliminary Bombardment"
DEFENDERS_BONUSES = {
    "Extra 500 points": "500 more points for your army, in this battle only",
    BOMBARDMENT: "Each attacking unit on the board takes a S9 AP2 Ordnance blast on a 6",
}
ATTACKERS_BONUSES = {
    "Airstrike": "Three Heavy Bombs (S6 AP4 Heavy 1 Blast) hit one enemy unit on the board",
    "Recon Move": "One Troops choice may make a Scout move",
}
BONUSES = DEFENDERS_BONUSES | ATTACKERS_BONUSES


def headline(campaign: Campaign, battle: Battle) -> str:
    if not battle.defender:
        return f"{battle.place}: {campaign.side_names(battle.sides)} meet"
    attackers = campaign.side_names(side for side in battle.sides if side != battle.defender)
    return f"{battle.place}: {campaign.side_name(battle.defender)} defends against {attackers}"


def briefing(campaign: Campaign, battle: Battle, audience: Audience) -> Report:
    """Return all that is public about a battle."""
    sky, armies = weather.CHART[campaign.weather], campaign.fighting(battle)
    roles = "A meeting engagement: play it by the rulebook, with no bonuses."
    if battle.defender:
        roles = f"{campaign.side_name(battle.defender)} defends, sets up first and has the first turn."
    lines: list[Line] = [roles, " ".join([f"{sky}.", *weather.in_battle(sky)])]
    if works := campaign.works.get(battle.place):
        holder = campaign.side_name(battle.defender or campaign.owner(battle.place))
        lines.append(f"Works, held by {holder}: {describe_works(works)}.")
    forces = [row(campaign.flag(army.side), army.name, campaign.name(army.commander)) for army in armies]
    hardships = [
        row(army.name, count(army.cut_off, "week"), supply.describe(hardship))
        for army in armies
        if (hardship := supply.hardship(campaign, army))
    ]
    sections = [Section("Forces", forces), Section("Bonuses", _bonus_lines(campaign, battle))]
    sections.append(Section("Cut Off: roll after deployment", hardships))
    return Report(audience, f"⚔️ The battle of {battle.place}", lines, sections, "red")


def send(campaign: Campaign, battle: Battle, table: Table) -> None:
    report = briefing(campaign, battle, EVERYONE)
    for faction in campaign.combatants(battle):
        table.tell(Report(only(faction), report.title, report.lines, report.sections, report.colour))


def describe_works(works: Works) -> str:
    lengths = listed(f'{inches}"' for inches in works.obstacles)
    parts = [f"{lengths} of tank traps, wire or trenches"] * bool(works.obstacles)
    return "; ".join(parts + [count(works.bunkers, "bunker")] * bool(works.bunkers)) or "none"


def choosing(battle: Battle) -> list[SideId]:
    """Return the sides whose bonus has yet to be shown."""
    if not battle.defender or battle.outcome is not None or battle.disputed:
        return []
    return [side for side in battle.sides if side not in battle.bonuses]


def prompts(
    campaign: Campaign, faction: FactionId, battle: Battle, suffix: str, wait: Default | None
) -> Iterator[Prompt]:
    """Offer a side its bonus, which is owed only while the battle can `wait` by default."""
    side, subject = campaign.side_of(faction), {"battle": battle.number}
    if side in choosing(battle):
        pick = Pick("bonus", "Your bonus, sealed until all have chosen", _offered(battle, side))
        if side in battle.picks:
            yield Prompt(f"Change my bonus{suffix}", Bonus, lambda _: [pick], subject, aside=True)
        else:
            owed = f"choose a bonus for {battle.place}" if wait else ""
            yield Prompt(f"Choose a bonus{suffix}", Bonus, lambda _: [pick], subject, owed, wait)


def choose_bonus(campaign: Campaign, faction: FactionId, command: Bonus, table: Table) -> str:
    battle, side = own_battle(campaign, faction, command.battle, "Choosing a bonus"), campaign.side_of(faction)
    if not battle.defender:
        raise Refusal(f"{battle.place} is a meeting engagement, which has no bonuses.")
    if side not in choosing(battle):
        raise Refusal(f"It is too late to choose a bonus for {battle.place}.")
    battle.picks[side] = bonus = read_choice(command.bonus, _offered(battle, side), "bonus")
    shown = show_bonuses(campaign, battle, table)
    return " ".join(shown) or f"You take the {bonus}. It is sealed until every side has chosen."


def show_bonuses(campaign: Campaign, battle: Battle, table: Table) -> list[str]:
    """Show the bonuses together, if every side has chosen."""
    if not battle.picks or not set(choosing(battle)) <= battle.picks.keys():
        return []
    battle.bonuses, battle.picks = battle.bonuses | battle.picks, {}
    lines = [*_bonus_lines(campaign, battle), "Fight the battle, then report its result."]
    for faction in campaign.combatants(battle):
        table.tell(Report(only(faction), f"🎖️ Bonuses at {battle.place}", lines))
    table.call(*campaign.combatants(battle))
    shown = [f"{campaign.side_name(side)} has the {bonus}." for side, bonus in sorted(battle.bonuses.items())]
    table.note(f"At {battle.place}: {' '.join(shown)}")
    return shown


def _offered(battle: Battle, side: SideId) -> dict[str, str]:
    return DEFENDERS_BONUSES if side == battle.defender else ATTACKERS_BONUSES


def _bonus_lines(campaign: Campaign, battle: Battle) -> list[Line]:
    lines = [row(f"{campaign.side_name(s)}: {bonus}", BONUSES[bonus]) for s, bonus in sorted(battle.bonuses.items())]
    for side in choosing(battle):
        lines.append(f"{campaign.side_name(side)} chooses in secret: {listed(_offered(battle, side), 'or')}.")
    return lines + [battle.bombardment] * bool(battle.bombardment)
