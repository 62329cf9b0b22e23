"""/frontline: the Warhammer 40,000 map campaign."""

from functools import partial
from typing import Any

from discord import Attachment, Interaction
from discord.app_commands import Choice

from bot.campaigns.replies import Show
from bot.ui.options import choice, completes, flag, number, pick, picks, text, upload
from bot.ui.slash import SlashGroup
from bot.ui.uploads import read_upload
from engine.fields import LONGEST_THROW
from engine.game import Command
from engine.names import LONGEST_LIST
from engine.rulesets.frontline import commands as rules
from engine.rulesets.frontline.deployment import MOST_TARGETS
from engine.rulesets.frontline.rosters import SLOTS
from engine.rulesets.frontline.settings import MOST_POINTS
from engine.rulesets.frontline.sheets import ROSTER

KINDS = ("infantry", "mechanized", "airborne")
ARMIES = completes(rules.ShowArmy, "army")
BATTLES = completes(rules.ShowBriefing, "battle")
TERRITORIES = completes(Show, "around")
ARMY = pick("Which army, if you have several", ARMIES)
OWN_ARMY = pick(ARMY.about, completes(rules.Hold, "army"))
BATTLE = pick("Which battle, if you have several", BATTLES)
UNITS = text("Units, with semicolons between: Tank, 150, Heavy Support, vehicle; Squad, 90, Troops", LONGEST_LIST)
POINTS: dict[str, Any] = {
    field: number(f"For an army without a roster: points of {slot}", 0, MOST_POINTS) for slot, field in SLOTS.items()
}


async def destinations(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Offer what the army can reach or, until it is known which army is meant, any territory."""
    return await completes(rules.Move, "to")(interaction, typed) or await TERRITORIES(interaction, typed)


async def muster(interaction: Interaction, file: Attachment | None = None, **fields: Any) -> Command:
    rows = await read_upload(interaction, rules.Muster, file, ROSTER) if file else ()
    return rules.Muster(rows=tuple(rows), **fields)


def hold(army: str | None = None, rest: bool = False) -> Command:
    return rules.HoldTheRest() if rest else rules.Hold(army)


frontline = SlashGroup("frontline", "Play Frontline, the 40k map campaign")
armies = SlashGroup("armies", "Add, drop or raise an army", frontline)
setup = frontline.setup

frontline.add("side", "Choose your side, before the campaign starts", rules.ChooseSide, side=pick("Which side"))
frontline.add(
    "muster",
    "Before the start, give an army its roster: a sheet, typed units, points or a ready one",
    muster,
    file=upload("A roster: a sheet, a .ros or .rosz file, or the app's list as a text file"),
    units=UNITS,
    kind=choice("Alone, takes the ready roster. With points, the army's class", KINDS),
    name=text("A new name for the army"),
    army=ARMY,
    **POINTS,
)
frontline.add(
    "move",
    "Secretly order an army to move",
    rules.Move,
    to=pick("Where to. You are shown the path", destinations),
    army=OWN_ARMY,
    via=picks("Territories on the way, with commas between"),
    dice=text("Your own d6 against the weather, if the coordinator allows table_dice", LONGEST_THROW),
)
frontline.add(
    "dig-in",
    "Secretly order an army to dig in where it stands",
    rules.DigIn,
    army=OWN_ARMY,
    dice=text("Your own d6, d6 and d3, if the coordinator allows table_dice", LONGEST_THROW),
)
frontline.add(
    "reinforce",
    "Secretly order an army to take reinforcements from the reserve",
    rules.Reinforce,
    replace=picks("Lost units to bring back, with commas between"),
    units=UNITS,
    army=OWN_ARMY,
    **POINTS,
)
frontline.add(
    "landing-zone", "Secretly order an airborne army to clear an LZ, or expand its LZ", rules.ClearZone, army=OWN_ARMY
)
frontline.add(
    "hold",
    "Secretly order an army to stay where it is",
    hold,
    army=OWN_ARMY,
    rest=flag("Hold with every army that has no order yet"),
)
frontline.add(
    "orders",
    "Your side's orders, and its own map with their arrows",
    rules.ShowOrders,
    around=pick("Look closely at one territory", TERRITORIES),
)
frontline.add(
    "army",
    "Where an army is and, if it is your side's, its roster",
    rules.ShowArmy,
    army=pick("Which army, if not your own"),
)
frontline.add("reserve", "Your side's reserve, its account line by line, and its weekly income", rules.ShowReserve)
frontline.add("weather", "This week's weather, and what it does", rules.ShowWeather)
frontline.add(
    "briefing",
    "A battle's roles, weather, works, bonuses and Cut Off thresholds",
    rules.ShowBriefing,
    battle=pick("Which battle, if not your own"),
)
frontline.add(
    "bonus", "Secretly choose your side's bonus for a battle", rules.Bonus, bonus=pick("Which bonus"), battle=BATTLE
)
frontline.add(
    "bombard",
    "After deployment, roll your Preliminary Bombardment",
    partial(rules.Bombard, units=0),
    units=number("Attacking units that start on the board", 1, MOST_TARGETS),
    dice=text("Your own d6 for each, if the coordinator allows table_dice", LONGEST_THROW),
    battle=BATTLE,
)
frontline.add(
    "deployed",
    "After deployment, roll a cut-off army's vehicles and heavy weapons",
    rules.Deploy,
    army=ARMY,
    dice=text(
        "If table_dice is on, your own in roster order: vehicles, then heavy weapons (S5 and above)", LONGEST_THROW
    ),
)
frontline.add(
    "result",
    "Report who won a battle, or agree with your enemy's report",
    rules.Result,
    winner=pick("A side, or draw"),
    battle=BATTLE,
    settle=flag("As the coordinator, make this final, or change the last result"),
)
frontline.add("agree", "Confirm the reported result", rules.Agree, battle=BATTLE)
frontline.add("dispute", "Dispute the reported result", rules.Dispute, battle=BATTLE)
frontline.add("defer", "Put a battle off for one week. Its armies stay pinned", rules.Defer, battle=BATTLE)
frontline.add(
    "losses",
    "Enter or change what a battle cost an army. With no options, opens the form",
    rules.Losses,
    destroyed=picks("Units destroyed, with commas between, or none"),
    immobilized=picks("Vehicles left Immobilized"),
    stunned=picks("Vehicles left Stunned"),
    fired=text("Limited rounds fired, such as Rocket Battery 2", LONGEST_LIST),
    army=ARMY,
    **POINTS,
)
frontline.add(
    "retreat",
    "Choose where a beaten army falls back",
    rules.Retreat,
    to=pick("Whence it came or friendly land next to it, or failing those neutral land"),
    army=ARMY,
)

armies.add(
    "add",
    "Before the start, take another army",
    rules.AddArmy,
    kind=choice("Which ready roster it starts with", KINDS),
    name=text("Its name"),
)
armies.add(
    "drop", "Before the start, give up one of your armies", rules.DropArmy, army=pick("Which army", ARMIES).required()
)
armies.add(
    "raise",
    "With no army left, raise one from the reserve at a base",
    rules.Raise,
    units=UNITS,
    kind=choice("With points, the army's class", KINDS),
    base=pick("At which base"),
    name=text("Its name"),
    **POINTS,
)
