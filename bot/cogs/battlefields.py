"""/battlefields: BrikWars Battlefields."""

from typing import Literal

from discord import Interaction
from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.campaigns.replies import Show
from bot.ui.interactions import completes, may_refuse, submit
from engine.game import COORDINATOR
from engine.refusal import Refusal
from engine.rulesets.battlefields import commands as rules

Kind = Literal["material", "unit", "training"]
Rank = Literal["Officer", "Leader", "Commander", "Great Leader"]

FACILITY = {
    "facility": "Its type, such as Sawmill. You can invent one",
    "resource": "What an invented Facility produces",
    "kind": "What an invented resource is",
}
WALLS = {"material": "What the walls are of, if not the strongest at hand", "weight": "Lighter walls leave Hazard Dice"}
UNITS = {"unit": "Which unit", "number": "How many, if not one"}
FIGURES = {"value": 'U" each. Halves are allowed', "size": "Size in inches"}
HERO = 'Who leads it. A new name costs 2 U"'
LOOT = 'In U", if not 3. More needs the word of the defender'
WHOSE = "Whose, if not yours"


class Battlefields(commands.GroupCog, name="battlefields", description="Play BrikWars Battlefields"):
    @command(description="With the Offensive, try to conquer a rival's Battlefield")
    @describe(target="Which Battlefield")
    @autocomplete(target=completes(rules.Assault, "target"))
    async def assault(self, interaction: Interaction, target: str) -> None:
        await submit(interaction, rules.Assault(target))

    @command(description="With the Offensive, send a Hero to raid a rival's Battlefield")
    @describe(target="Which Battlefield", hero=HERO)
    @autocomplete(target=completes(rules.Escapade, "target"), hero=completes(rules.Escapade, "hero"))
    async def escapade(self, interaction: Interaction, target: str, hero: str | None = None) -> None:
        await submit(interaction, rules.Escapade(target, hero))

    @command(description="With the Offensive, send a Hero on an Escapade to a Quest Battlefield")
    @describe(name="What the place is called", defender="Which rival defends it", hero=HERO, loot=LOOT)
    @autocomplete(defender=completes(rules.Quest, "defender"), hero=completes(rules.Quest, "hero"))
    async def quest(
        self, interaction: Interaction, name: str, defender: str, hero: str | None = None, loot: float | None = None
    ) -> None:
        await submit(interaction, rules.Quest(name, defender, hero, loot))

    @command(name="pass", description="Leave the Offensive unused, or call your attack off")
    async def pass_(self, interaction: Interaction) -> None:
        await submit(interaction, rules.Pass())

    @command(description="Choose your units for this round's battle")
    @describe(
        units="Such as: 4 Spearman, Catapult. A bare name sends all of them",
        edge="Defenders who enter from a map edge, though they could garrison",
        hero="A Hero to defend against an Escapade",
    )
    @autocomplete(
        units=completes(rules.Deploy, "units"),
        edge=completes(rules.Deploy, "edge"),
        hero=completes(rules.Deploy, "hero"),
    )
    async def deploy(self, interaction: Interaction, units: str = "", edge: str = "", hero: str | None = None) -> None:
        # A typed list has its own numbers, so it also replaces those of the force that stands.
        await submit(interaction, rules.Deploy((units,), units, (edge,), hero))

    @command(description="See what to put on the table")
    async def sheet(self, interaction: Interaction) -> None:
        await submit(interaction, rules.ShowSheet())

    @command(description="Report the battle. What you leave out is intact, or as you last reported it")
    @describe(
        winner="Who won",
        attackers="The attacker's casualties, such as: 3 Spearman, Tank damaged 2",
        defenders="The defender's casualties",
        damage="Such as: Sawmill lost, Walls breached",
        plunder="Such as: 2 loot from Sawmill, 1 treasure stolen",
        attacker_glory="If not one for each Unit Inch destroyed",
        attacker_sacrifice="If not one for each Unit Inch lost",
        defender_glory="If not one for each Unit Inch destroyed",
        defender_sacrifice="If not one for each Unit Inch lost",
        settle="As the coordinator, make this final",
    )
    @autocomplete(
        **{name: completes(rules.Result, name) for name in ("winner", "attackers", "defenders", "damage", "plunder")}
    )
    async def result(
        self,
        interaction: Interaction,
        winner: str = "",
        attackers: str = "",
        defenders: str = "",
        damage: str = "",
        plunder: str = "",
        attacker_glory: int | None = None,
        attacker_sacrifice: int | None = None,
        defender_glory: int | None = None,
        defender_sacrifice: int | None = None,
        settle: bool = False,
    ) -> None:
        bricks = (attacker_glory, attacker_sacrifice, defender_glory, defender_sacrifice)
        result = rules.Result(winner, (attackers,), (defenders,), (damage,), (plunder,), *bricks)
        await submit(interaction, result, COORDINATOR if settle else None)

    @command(description="Confirm the other side's report")
    async def agree(self, interaction: Interaction) -> None:
        await submit(interaction, rules.Agree())

    @command(description="Dispute the other side's report")
    async def dispute(self, interaction: Interaction) -> None:
        await submit(interaction, rules.Dispute())

    @command(description="Spend Glory on a new Battlefield, with its first Facility")
    @describe(name="What it is called", **FACILITY)
    @autocomplete(facility=completes(rules.Introduce, "suggestion"), resource=completes(rules.Introduce, "resource"))
    async def introduce(
        self, interaction: Interaction, name: str, facility: str, resource: str = "", kind: Kind | None = None
    ) -> None:
        await submit(interaction, rules.Introduce(name, facility=facility, resource=resource, kind=kind or ""))

    @command(description="Spend Glory on a point of Production")
    @describe(card="At which Battlefield", **FACILITY)
    @autocomplete(
        card=completes(rules.Produce, "card"),
        facility=completes(rules.Produce, "suggestion"),
        resource=completes(rules.Produce, "resource"),
    )
    async def produce(
        self, interaction: Interaction, card: str, facility: str, resource: str = "", kind: Kind | None = None
    ) -> None:
        await submit(interaction, rules.Produce(card, facility=facility, resource=resource, kind=kind or ""))

    @command(description="Spend Sacrifice on a level of Fortification")
    @describe(card="At which Battlefield", **WALLS)
    @autocomplete(card=completes(rules.Fortify, "card"), material=completes(rules.BuildWalls, "material"))
    async def fortify(
        self, interaction: Interaction, card: str, material: str = "", weight: float | None = None
    ) -> None:
        await submit(interaction, rules.Fortify(card, material, weight))

    @command(description="Rebuild a Battlefield's walls, free")
    @describe(card="At which Battlefield", **WALLS)
    @autocomplete(card=completes(rules.BuildWalls, "card"), material=completes(rules.BuildWalls, "material"))
    async def walls(self, interaction: Interaction, card: str, material: str = "", weight: float | None = None) -> None:
        await submit(interaction, rules.BuildWalls(card, material, weight))

    @command(description="Buy units from the Budget: plain minifigs, unless you say more")
    @describe(
        name="What they are called. A name you have used brings more of the same",
        number=UNITS["number"],
        needs="What they are made from, such as: Wood 2, Horses, Army: Spearman",
        **FIGURES,
    )
    @autocomplete(name=completes(rules.Design, "name"), needs=completes(rules.Design, "needs"))
    async def recruit(
        self,
        interaction: Interaction,
        name: str,
        number: int = 1,
        value: float | None = None,
        size: int | None = None,
        needs: str = "",
    ) -> None:
        await submit(interaction, rules.Design(name, number, value, size, (needs,)))

    @command(description="Upgrade, retrain or downgrade units. You pay for the value gained")
    @describe(name="Their new name", needs="New training, material or components", **UNITS, **FIGURES)
    @autocomplete(unit=completes(rules.Upgrade, "unit"), needs=completes(rules.Upgrade, "needs"))
    async def upgrade(
        self,
        interaction: Interaction,
        unit: str,
        number: int = 1,
        name: str | None = None,
        value: float | None = None,
        size: int | None = None,
        needs: str = "",
    ) -> None:
        await submit(interaction, rules.Upgrade(unit, number, name, value, size, (needs,)))

    @command(description="Repair damaged units from the Budget")
    @describe(inches='U" to restore to each, if not all', **UNITS)
    @autocomplete(unit=completes(rules.Repair, "unit"))
    async def repair(self, interaction: Interaction, unit: str, number: int = 1, inches: float | None = None) -> None:
        await submit(interaction, rules.Repair(unit, number, inches))

    @command(description="Disband units, without refund")
    @describe(**UNITS)
    @autocomplete(unit=completes(rules.Disband, "unit"))
    async def disband(self, interaction: Interaction, unit: str, number: int = 1) -> None:
        await submit(interaction, rules.Disband(unit, number))

    @command(description="Give units to another faction")
    @describe(to="To whom", **UNITS)
    @autocomplete(unit=completes(rules.Give, "unit"), to=completes(rules.Give, "to"))
    async def give(self, interaction: Interaction, unit: str, to: str, number: int = 1) -> None:
        await submit(interaction, rules.Give(unit, to, number))

    @command(description="Take back a purchase of this Development, and those after it")
    @describe(purchase="Which, if not the last")
    @autocomplete(purchase=completes(rules.TakeBack, "purchase"))
    async def takeback(self, interaction: Interaction, purchase: str | None = None) -> None:
        await submit(interaction, rules.TakeBack(purchase))

    @command(description="At the start, name your Headquarters and your Campaign Leader")
    @describe(name="The Headquarters' name", leader="The Campaign Leader's name", rank="The Campaign Leader's rank")
    async def headquarters(
        self, interaction: Interaction, name: str | None = None, leader: str | None = None, rank: Rank | None = None
    ) -> None:
        await submit(interaction, rules.NameHeadquarters(name, leader, rank))

    @command(description="Refound your Headquarters, promote a new Campaign Leader, or release a captive one")
    @describe(
        refound="The Battlefield to make your Headquarters",
        promote="The name of the commander who takes over",
        release="The faction whose Leader you send home",
    )
    @autocomplete(refound=completes(rules.Refound, "card"), release=completes(rules.Release, "faction"))
    @may_refuse
    async def leader(self, interaction: Interaction, refound: str = "", promote: str = "", release: str = "") -> None:
        deeds = {rules.Refound: refound, rules.Promote: promote, rules.Release: release}
        asked = [deed(text) for deed, text in deeds.items() if text]
        if len(asked) != 1:
            raise Refusal(
                "Give one of refound, promote and release. To name your Leader, use /battlefields headquarters."
            )
        await submit(interaction, asked[0])

    @command(description="See a Battlefield's card, or all of a faction's")
    @describe(name="Which card or faction, if not yours")
    @autocomplete(name=completes(Show, "around"))
    async def card(self, interaction: Interaction, name: str | None = None) -> None:
        await submit(interaction, rules.ShowCard(name))

    @command(description="See what a faction can build with")
    @describe(faction=WHOSE)
    @autocomplete(faction=completes(Show, "faction"))
    async def resources(self, interaction: Interaction, faction: str | None = None) -> None:
        await submit(interaction, rules.ShowResources(faction))

    @command(description="See a faction's Army")
    @describe(faction=WHOSE)
    @autocomplete(faction=completes(Show, "faction"))
    async def army(self, interaction: Interaction, faction: str | None = None) -> None:
        await submit(interaction, rules.ShowArmy(faction))

    @command(description="Finish your Development")
    async def done(self, interaction: Interaction) -> None:
        await submit(interaction, rules.Done())


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Battlefields())
