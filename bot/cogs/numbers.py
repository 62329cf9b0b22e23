"""/numbers: The Numbers' Game."""

from typing import Literal

from discord import Interaction
from discord.app_commands import autocomplete, command, describe, rename
from discord.ext import commands

from bot.ui.interactions import completes, submit
from engine.game import COORDINATOR
from engine.rulesets.numbers import commands as numbers

DICE = "Two dice such as 4 2, if table_dice is on. Empty: the bot rolls"
PLACES = "Locations, with commas between"


class Numbers(commands.GroupCog, name="numbers", description="Play The Numbers' Game"):
    @command(description="Add points from your pool to a location")
    @describe(location="Where", points="How many. A minus sign takes back what you have just added")
    @autocomplete(location=completes(numbers.Allocate, "location"))
    async def allocate(self, interaction: Interaction, location: str, points: int) -> None:
        await submit(interaction, numbers.Allocate(location, points))

    @command(description="Spread your pool evenly over your locations, and finish the step")
    async def spread(self, interaction: Interaction) -> None:
        await submit(interaction, numbers.Spread())

    @command(description="Add a character or a Warcaster, or change one")
    @describe(
        name="The character's name",
        warcaster="Whether it is a Warcaster. Giving any stat says so too",
        replaces="The character to change or rename",
        spd="A Warcaster's SPD",
        mat="A Warcaster's MAT",
        defence="A Warcaster's DEF",
        arm="A Warcaster's ARM",
        hp="A Warcaster's damage boxes",
        cmd="A Warcaster's CMD",
        warjack_points="A Warcaster's Warjack points",
    )
    @rename(defence="def")
    @autocomplete(replaces=completes(numbers.Enlist, "replaces"))
    async def character(
        self,
        interaction: Interaction,
        name: str = "",
        warcaster: bool | None = None,
        replaces: str | None = None,
        spd: int | None = None,
        mat: int | None = None,
        defence: int | None = None,
        arm: int | None = None,
        hp: int | None = None,
        cmd: int | None = None,
        warjack_points: int | None = None,
    ) -> None:
        stats = (spd, mat, defence, arm, hp, cmd, warjack_points)
        await submit(interaction, numbers.Enlist(name, warcaster, replaces, *stats))

    @command(description="Dismiss a character who is off the map")
    @describe(character="Whom")
    @autocomplete(character=completes(numbers.Dismiss, "character"))
    async def dismiss(self, interaction: Interaction, character: str) -> None:
        await submit(interaction, numbers.Dismiss(character))

    @command(description="Deploy characters to a location with INC")
    @describe(characters="Whom, with commas between", location="Where")
    @autocomplete(characters=completes(numbers.Deploy, "characters"), location=completes(numbers.Deploy, "location"))
    async def deploy(self, interaction: Interaction, characters: str, location: str) -> None:
        await submit(interaction, numbers.Deploy((characters,), location))

    @command(description="Give one location its order: now if it is your turn, and otherwise queued in secret")
    @describe(
        location="Which location",
        order="Which order. Empty: the one that is queued",
        to="Move Points: where to",
        points="Move Points: how many",
        characters="Move Points: who goes with them, with commas between",
        feature="Build: a special feature. Empty: DEF +1",
        dice=DICE,
    )
    @autocomplete(**{name: completes(numbers.GiveOrder, name) for name in ("location", "order", "to", "characters")})
    async def order(
        self,
        interaction: Interaction,
        location: str,
        order: str = "",
        to: str | None = None,
        points: int | None = None,
        characters: str = "",
        feature: str = "",
        dice: str = "",
    ) -> None:
        await submit(interaction, numbers.GiveOrder(location, order, to, points, (characters,), feature, dice))

    @command(description="Secretly queue orders for many locations at once")
    @describe(**dict.fromkeys(numbers.IN_BULK, PLACES), clear="Empty your queue first")
    @autocomplete(**{name: completes(numbers.Queue, name) for name in numbers.IN_BULK})
    async def queue(
        self,
        interaction: Interaction,
        extort: str = "",
        chill_out: str = "",
        mobilise: str = "",
        build: str = "",
        investigate: str = "",
        suppress_riot: str = "",
        fight_calamity: str = "",
        clear: bool = False,
    ) -> None:
        orders = numbers.Queue(
            extort=(extort,),
            chill_out=(chill_out,),
            mobilise=(mobilise,),
            build=(build,),
            investigate=(investigate,),
            suppress_riot=(suppress_riot,),
            fight_calamity=(fight_calamity,),
            clear=clear,
        )
        await submit(interaction, orders)

    @command(description="Finish adding points, or giving orders")
    @describe(by_turns="When my queue runs out, ask me on each turn")
    async def done(self, interaction: Interaction, by_turns: bool = False) -> None:
        await submit(interaction, numbers.Done(by_turns))

    @command(description="React to an attack")
    @describe(reaction="Give battle, or leave", to="Where your points fall back to", dice=f"For a riot. {DICE}")
    @autocomplete(to=completes(numbers.React, "to"))
    async def react(
        self, interaction: Interaction, reaction: Literal["Confront", "Withdraw"], to: str | None = None, dice: str = ""
    ) -> None:
        await submit(interaction, numbers.React(reaction, to, dice))

    @command(description="Report a battle")
    @describe(
        destroyed="Defending points destroyed",
        survivors="Attacking points left",
        fallen="Characters destroyed, with commas between",
        removed="Characters removed from play",
        stationary="Destroyed Warcasters who were stationary",
        grievous="Warcasters destroyed by a weapon with Grievous Wounds",
        overpowered="Warcasters destroyed by a P&S 4 or more over their ARM",
        dice=f"The defender's check. {DICE}",
        settle="As the coordinator, make this final, or change the last result",
    )
    @autocomplete(
        removed=completes(numbers.Result, "removed"),
        **dict.fromkeys(("fallen", "stationary", "grievous", "overpowered"), completes(numbers.Result, "fallen")),
    )
    async def result(
        self,
        interaction: Interaction,
        destroyed: int | None = None,
        survivors: int | None = None,
        fallen: str = "",
        removed: str = "",
        stationary: str = "",
        grievous: str = "",
        overpowered: str = "",
        dice: str = "",
        settle: bool = False,
    ) -> None:
        result = numbers.Result(
            destroyed, survivors, (fallen,), (removed,), dice, (stationary,), (grievous,), (overpowered,)
        )
        await submit(interaction, result, COORDINATOR if settle else None)

    @command(description="Confirm the reported result")
    async def agree(self, interaction: Interaction) -> None:
        await submit(interaction, numbers.Agree())

    @command(description="Dispute the reported result")
    async def dispute(self, interaction: Interaction) -> None:
        await submit(interaction, numbers.Dispute())

    @command(description="Roll for your destroyed Warcaster")
    @describe(
        stationary="He was stationary", grievous="The weapon had Grievous Wounds", power="The weapon's P&S", dice=DICE
    )
    async def casualty(
        self,
        interaction: Interaction,
        stationary: bool = False,
        grievous: bool = False,
        power: int | None = None,
        dice: str = "",
    ) -> None:
        await submit(interaction, numbers.Casualty(stationary, grievous, power=power, dice=dice))

    @command(description="Pay or refuse your Warcaster's ransom")
    @describe(answer="Pay three times his Warjack points, or lose him until the round after next")
    async def ransom(self, interaction: Interaction, answer: Literal["Pay", "Refuse"]) -> None:
        await submit(interaction, numbers.Ransom(answer == "Pay"))

    @command(description="Enter dice thrown at the table for a location's check in the coming Maintenance")
    @describe(location="Which location", dice="Both dice, such as 4 2")
    @autocomplete(location=completes(numbers.ThrowCheck, "location"))
    async def maintenance(self, interaction: Interaction, location: str, dice: str) -> None:
        await submit(interaction, numbers.ThrowCheck(location, dice))

    @command(description="See a location's stats, and the secrets that you have found there")
    @describe(location="Which location")
    @autocomplete(location=completes(numbers.Inspect, "location"))
    async def location(self, interaction: Interaction, location: str) -> None:
        await submit(interaction, numbers.Inspect(location))

    @command(description="As the coordinator, send a calamity")
    @describe(location="Where", what="Such as A plague")
    @autocomplete(location=completes(numbers.Calamity, "location"))
    async def calamity(self, interaction: Interaction, location: str, what: str = "A calamity") -> None:
        await submit(interaction, numbers.Calamity(location, what), COORDINATOR)

    @command(description="As the coordinator, hide a secret for Investigate to find")
    @describe(location="Where", secret="What will be found")
    @autocomplete(location=completes(numbers.PlaceSecret, "location"))
    async def secret(self, interaction: Interaction, location: str, secret: str) -> None:
        await submit(interaction, numbers.PlaceSecret(location, secret), COORDINATOR)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Numbers())
