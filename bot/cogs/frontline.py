"""/frontline: the Warhammer 40,000 map campaign."""

from typing import Literal

from discord import Attachment, Interaction
from discord.app_commands import Choice, Group, autocomplete, command, describe
from discord.ext import commands

from bot.campaigns.replies import Show
from bot.ui.interactions import completes, may_refuse, submit
from bot.ui.uploads import read_upload
from engine.game import COORDINATOR
from engine.rulesets.frontline import commands as frontline
from engine.rulesets.frontline.rosters import SLOTS
from engine.rulesets.frontline.sheets import ROSTER

Kind = Literal["infantry", "mechanized", "airborne"]
ARMY = "Which army, if you have several"
BATTLE = "Which battle, if you have several"
UNITS = "Units, with semicolons between: Tank, 150, Heavy Support, vehicle; Squad, 90, Troops"
POINTS = {option: f"For an army without a roster: points of {slot}" for slot, option in SLOTS.items()}
armies = completes(frontline.ShowArmy, "army")
own_armies = completes(frontline.Hold, "army")
territories = completes(Show, "around")
battles = completes(frontline.ShowBriefing, "battle")


async def destinations(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Offer what the army can reach or, until it is known which army is meant, any territory."""
    return await completes(frontline.Move, "to")(interaction, typed) or await territories(interaction, typed)


def by_slot(*points: int) -> dict[str, int]:
    return dict(zip(SLOTS.values(), points, strict=True))


class Frontline(commands.GroupCog, name="frontline", description="Play Frontline, the 40k map campaign"):
    armies_group = Group(name="armies", description="Add, drop or raise an army")

    @command(description="Choose your side, before the campaign starts")
    @describe(side="Which side")
    @autocomplete(side=completes(frontline.ChooseSide, "side"))
    async def side(self, interaction: Interaction, side: str) -> None:
        await submit(interaction, frontline.ChooseSide(side))

    @command(description="Before the start, give an army its roster: a sheet, typed units, points or a ready one")
    @describe(
        file="A roster: a sheet, a .ros or .rosz file, or the app's list as a text file",
        units=UNITS,
        kind="Alone, takes the ready roster. With points, the army's class",
        name="A new name for the army",
        army=ARMY,
        **POINTS,
    )
    @autocomplete(army=armies)
    @may_refuse
    async def muster(
        self,
        interaction: Interaction,
        file: Attachment | None = None,
        units: str = "",
        kind: Kind | None = None,
        name: str = "",
        army: str | None = None,
        hq: int = 0,
        elites: int = 0,
        troops: int = 0,
        fast_attack: int = 0,
        heavy_support: int = 0,
    ) -> None:
        rows = tuple(await read_upload(interaction, frontline.Muster, file, ROSTER)) if file else ()
        slots = by_slot(hq, elites, troops, fast_attack, heavy_support)
        await submit(interaction, frontline.Muster(army, name, units=units, rows=rows, kind=kind or "", **slots))

    @armies_group.command(description="Before the start, take another army")
    @describe(kind="Which ready roster it starts with", name="Its name")
    async def add(self, interaction: Interaction, kind: Kind, name: str = "") -> None:
        await submit(interaction, frontline.AddArmy(kind, name))

    @armies_group.command(description="Before the start, give up one of your armies")
    @describe(army="Which army")
    @autocomplete(army=armies)
    async def drop(self, interaction: Interaction, army: str) -> None:
        await submit(interaction, frontline.DropArmy(army))

    @armies_group.command(name="raise", description="With no army left, raise one from the reserve at a base")
    @describe(units=UNITS, kind="With points, the army's class", base="At which base", name="Its name", **POINTS)
    @autocomplete(base=completes(frontline.Raise, "base"))
    async def raise_(
        self,
        interaction: Interaction,
        units: str = "",
        kind: Kind | None = None,
        base: str = "",
        name: str = "",
        hq: int = 0,
        elites: int = 0,
        troops: int = 0,
        fast_attack: int = 0,
        heavy_support: int = 0,
    ) -> None:
        slots = by_slot(hq, elites, troops, fast_attack, heavy_support)
        await submit(interaction, frontline.Raise(base, name, units=units, rows=(), kind=kind or "", **slots))

    @command(description="Secretly order an army to move")
    @describe(
        to="Where to. You are shown the path",
        army=ARMY,
        via="Territories on the way, with commas between",
        dice="Your own d6 against the weather, if the coordinator allows table_dice",
    )
    @autocomplete(to=destinations, via=completes(frontline.Move, "via"), army=own_armies)
    async def move(
        self, interaction: Interaction, to: str, army: str | None = None, via: str = "", dice: str = ""
    ) -> None:
        await submit(interaction, frontline.Move(to, (via,), army, dice))

    @command(name="dig-in", description="Secretly order an army to dig in where it stands")
    @describe(army=ARMY, dice="Your own d6, d6 and d3, if the coordinator allows table_dice")
    @autocomplete(army=own_armies)
    async def dig_in(self, interaction: Interaction, army: str | None = None, dice: str = "") -> None:
        await submit(interaction, frontline.DigIn(army, dice))

    @command(description="Secretly order an army to take reinforcements from the reserve")
    @describe(replace="Lost units to bring back, with commas between", units=UNITS, army=ARMY, **POINTS)
    @autocomplete(replace=completes(frontline.Reinforce, "replace"), army=own_armies)
    async def reinforce(
        self,
        interaction: Interaction,
        replace: str = "",
        units: str = "",
        army: str | None = None,
        hq: int = 0,
        elites: int = 0,
        troops: int = 0,
        fast_attack: int = 0,
        heavy_support: int = 0,
    ) -> None:
        slots = by_slot(hq, elites, troops, fast_attack, heavy_support)
        await submit(interaction, frontline.Reinforce((replace,), army, units=units, rows=(), kind="", **slots))

    @command(name="landing-zone", description="Secretly order an airborne army to clear an LZ, or expand its LZ")
    @describe(army=ARMY)
    @autocomplete(army=own_armies)
    async def landing_zone(self, interaction: Interaction, army: str | None = None) -> None:
        await submit(interaction, frontline.ClearZone(army))

    @command(description="Secretly order an army to stay where it is")
    @describe(army=ARMY, rest="Hold with every army that has no order yet")
    @autocomplete(army=own_armies)
    async def hold(self, interaction: Interaction, army: str | None = None, rest: bool = False) -> None:
        await submit(interaction, frontline.HoldTheRest() if rest else frontline.Hold(army))

    @command(description="Your side's orders, and its own map with their arrows")
    @describe(around="Look closely at one territory")
    @autocomplete(around=territories)
    async def orders(self, interaction: Interaction, around: str | None = None) -> None:
        await submit(interaction, frontline.ShowOrders(around))

    @command(description="Where an army is and, if it is your side's, its roster")
    @describe(army="Which army, if not your own")
    @autocomplete(army=armies)
    async def army(self, interaction: Interaction, army: str | None = None) -> None:
        await submit(interaction, frontline.ShowArmy(army))

    @command(description="Your side's reserve, its account line by line, and its weekly income")
    async def reserve(self, interaction: Interaction) -> None:
        await submit(interaction, frontline.ShowReserve())

    @command(description="This week's weather, and what it does")
    async def weather(self, interaction: Interaction) -> None:
        await submit(interaction, frontline.ShowWeather())

    @command(description="A battle's roles, weather, works, bonuses and Cut Off thresholds")
    @describe(battle="Which battle, if not your own")
    @autocomplete(battle=battles)
    async def briefing(self, interaction: Interaction, battle: str | None = None) -> None:
        await submit(interaction, frontline.ShowBriefing(battle))

    @command(description="Secretly choose your side's bonus for a battle")
    @describe(bonus="Which bonus", battle=BATTLE)
    @autocomplete(bonus=completes(frontline.Bonus, "bonus"), battle=battles)
    async def bonus(self, interaction: Interaction, bonus: str, battle: str | None = None) -> None:
        await submit(interaction, frontline.Bonus(bonus, battle))

    @command(description="After deployment, roll your Preliminary Bombardment")
    @describe(
        units="Attacking units that start on the board",
        dice="Your own d6 for each, if the coordinator allows table_dice",
        battle=BATTLE,
    )
    @autocomplete(battle=battles)
    async def bombard(
        self, interaction: Interaction, units: int = 0, dice: str = "", battle: str | None = None
    ) -> None:
        await submit(interaction, frontline.Bombard(units, dice, battle))

    @command(description="After deployment, roll a cut-off army's vehicles and heavy weapons")
    @describe(
        army=ARMY, dice="If table_dice is on, your own in roster order: vehicles, then heavy weapons (S5 and above)"
    )
    @autocomplete(army=armies)
    async def deployed(self, interaction: Interaction, army: str | None = None, dice: str = "") -> None:
        await submit(interaction, frontline.Deploy(army, dice))

    @command(description="Report who won a battle, or agree with your enemy's report")
    @describe(
        winner="A side, or draw", battle=BATTLE, settle="As the coordinator, make this final, or change the last result"
    )
    @autocomplete(winner=completes(frontline.Result, "winner"), battle=battles)
    async def result(
        self, interaction: Interaction, winner: str, battle: str | None = None, settle: bool = False
    ) -> None:
        await submit(interaction, frontline.Result(winner, battle), COORDINATOR if settle else None)

    @command(description="Put a battle off for one week. Its armies stay pinned")
    @describe(battle=BATTLE)
    @autocomplete(battle=battles)
    async def defer(self, interaction: Interaction, battle: str | None = None) -> None:
        await submit(interaction, frontline.Defer(battle))

    @command(description="Enter or change what a battle cost an army. With no options, opens the form")
    @describe(
        destroyed="Units destroyed, with commas between, or none",
        immobilized="Vehicles left Immobilized",
        stunned="Vehicles left Stunned",
        fired="Limited rounds fired, such as Rocket Battery 2",
        army=ARMY,
        **POINTS,
    )
    @autocomplete(
        destroyed=completes(frontline.Losses, "destroyed"),
        immobilized=completes(frontline.Losses, "immobilized"),
        stunned=completes(frontline.Losses, "stunned"),
        army=armies,
    )
    async def losses(
        self,
        interaction: Interaction,
        destroyed: str = "",
        immobilized: str = "",
        stunned: str = "",
        fired: str = "",
        army: str | None = None,
        hq: int = 0,
        elites: int = 0,
        troops: int = 0,
        fast_attack: int = 0,
        heavy_support: int = 0,
    ) -> None:
        slots = by_slot(hq, elites, troops, fast_attack, heavy_support)
        await submit(interaction, frontline.Losses((destroyed,), (immobilized,), (stunned,), fired, army, **slots))

    @command(description="Choose where a beaten army falls back")
    @describe(to="Whence it came or friendly land next to it, or failing those neutral land", army=ARMY)
    @autocomplete(to=completes(frontline.Retreat, "to"), army=armies)
    async def retreat(self, interaction: Interaction, to: str, army: str | None = None) -> None:
        await submit(interaction, frontline.Retreat(to, army))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Frontline())
