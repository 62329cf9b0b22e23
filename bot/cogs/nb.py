"""/nb: NB's Campaign System."""

from typing import Literal

from discord import Interaction
from discord.app_commands import Group, autocomplete, command, describe
from discord.ext import commands

from bot.campaigns.replies import Show
from bot.ui.interactions import completes, submit
from engine.game import COORDINATOR
from engine.rulesets.nb import commands as nb

COST = 'U" to field it, if not the usual'


class Nb(commands.GroupCog, name="nb", description="Play NB's Campaign System"):
    upgrade = Group(name="upgrade", description="Spend Loot, in the Spoils")
    reserve = Group(name="reserve", description="Heroes, Specialists and MOCs")
    trade = Group(name="trade", description='Trade U", Bennies, Loot or territory')

    @command(description="Secretly declare an Invasion of a rival's home base")
    @describe(target="Whom to invade", budget='The U" budget, if you want to set it')
    @autocomplete(target=completes(nb.Invade, "target"))
    async def invade(self, interaction: Interaction, target: str, budget: int | None = None) -> None:
        await submit(interaction, nb.Invade(target, budget))

    @command(description="Secretly bid Bennies on an Escapade")
    @describe(bennies="How many. They are spent even if you lose")
    async def bid(self, interaction: Interaction, bennies: int) -> None:
        await submit(interaction, nb.Bid(bennies))

    @command(name="pass", description="Declare nothing, stay out of the battle, or convert your Loot")
    async def pass_(self, interaction: Interaction) -> None:
        await submit(interaction, nb.Pass())

    @command(description="As the Offensive Player, attack a rival")
    @describe(target="Whom to attack")
    @autocomplete(target=completes(nb.Attack, "target"))
    async def attack(self, interaction: Interaction, target: str) -> None:
        await submit(interaction, nb.Attack(target))

    @command(description="As the Offensive Player, make a rival attack instead")
    @describe(to="Who receives the offence")
    @autocomplete(to=completes(nb.Handover, "to"))
    async def handover(self, interaction: Interaction, to: str) -> None:
        await submit(interaction, nb.Handover(to))

    @command(description="As the host, set the budget and the Fortification level")
    @describe(budget='The U" budget for each army', fortification="A number, or structures such as 3x1, 1x2")
    async def battlefield(
        self, interaction: Interaction, budget: int | None = None, fortification: str | None = None
    ) -> None:
        await submit(interaction, nb.Battlefield(budget, fortification))

    @command(description="Field an army in this round's battle")
    @describe(
        cost='U" of ordinary units',
        largest="Size of your largest ordinary unit",
        reserve="Units from your Reserve, with commas between",
        loot="Extra Loot to place, at 1 Benny each",
    )
    @autocomplete(reserve=completes(nb.FieldArmy, "reserve"))
    async def army(
        self, interaction: Interaction, cost: int | None = None, largest: int = 1, reserve: str = "", loot: int = 0
    ) -> None:
        await submit(interaction, nb.FieldArmy(cost, largest, (reserve,), loot, fills_up=False))

    @command(description="Report who won the battle")
    @describe(
        winner="A faction, or cataclysm",
        allies="The winner's allies, with commas between",
        settle="As the coordinator, make this final",
    )
    @autocomplete(winner=completes(nb.Result, "winner"), allies=completes(nb.Result, "allies"))
    async def result(self, interaction: Interaction, winner: str, allies: str = "", settle: bool = False) -> None:
        await submit(interaction, nb.Result(winner, (allies,)), COORDINATOR if settle else None)

    @command(description="Confirm the reported result")
    async def agree(self, interaction: Interaction) -> None:
        await submit(interaction, nb.Agree())

    @command(description="Dispute the reported result")
    async def dispute(self, interaction: Interaction) -> None:
        await submit(interaction, nb.Dispute())

    @command(description="Count what you brought home. This also confirms another's report")
    @describe(
        survivors="Surviving units, Reserve included",
        bennies="Bennies left in hand, if that has changed",
        loot="Loot that you claimed or, after a cataclysm, carried off",
        casualties="Reserve units dead, damaged or captured",
        prizes="Ordinary enemy MOCs that you captured, such as Buggy 2",
    )
    @autocomplete(casualties=completes(nb.Count, "casualties"))
    async def tally(
        self,
        interaction: Interaction,
        survivors: int | None = None,
        bennies: int | None = None,
        loot: int = 0,
        casualties: str = "",
        prizes: str = "",
    ) -> None:
        await submit(interaction, nb.Count(survivors, bennies, loot, (casualties,), prizes))

    @command(description="Allow an opponent's unusual Fortification or tally")
    async def allow(self, interaction: Interaction) -> None:
        await submit(interaction, nb.Allow())

    @command(description="Refuse an opponent's unusual Fortification or tally")
    async def refuse(self, interaction: Interaction) -> None:
        await submit(interaction, nb.Refuse())

    @command(description="Make a What I Say Goes roll for a disputed win or piece of Loot")
    @describe(
        about="What is in dispute", rivals="Against whom, if not everyone", dice="Dice from the table, yours first"
    )
    @autocomplete(rivals=completes(nb.Wisg, "rivals"))
    async def wisg(self, interaction: Interaction, about: str = "The win", rivals: str = "", dice: str = "") -> None:
        await submit(interaction, nb.Wisg(about, (rivals,), dice))

    @upgrade.command(description="Make Specialists of ordinary survivors")
    @describe(specialty="Such as Medic", number="How many, at 1 Loot each", cost=COST)
    async def specialist(
        self, interaction: Interaction, specialty: str, number: int = 1, cost: int | None = None
    ) -> None:
        await submit(interaction, nb.Train(specialty, number, cost))

    @upgrade.command(description="Give a surviving Specialist a new specialty")
    @describe(unit="Which Specialist", specialty="The new specialty", cost=COST)
    @autocomplete(unit=completes(nb.Retrain, "unit"))
    async def sidegrade(self, interaction: Interaction, unit: str, specialty: str, cost: int | None = None) -> None:
        await submit(interaction, nb.Retrain(unit, specialty, cost))

    @upgrade.command(name="hero", description="Make a Hero of a surviving Specialist")
    @describe(unit="Which Specialist", name="The Hero's name", cost=COST)
    @autocomplete(unit=completes(nb.Promote, "unit"))
    async def promote(
        self, interaction: Interaction, unit: str, name: str | None = None, cost: int | None = None
    ) -> None:
        await submit(interaction, nb.Promote(unit, name, cost))

    @upgrade.command(description="Revive a dead Hero")
    @describe(unit="Which Hero")
    @autocomplete(unit=completes(nb.Revive, "unit"))
    async def revive(self, interaction: Interaction, unit: str) -> None:
        await submit(interaction, nb.Revive(unit))

    @upgrade.command(description="Repair a MOC")
    @describe(unit="Which MOC", inches="Inches, at 1 Loot each")
    @autocomplete(unit=completes(nb.Repair, "unit"))
    async def repair(self, interaction: Interaction, unit: str, inches: int = 1) -> None:
        await submit(interaction, nb.Repair(unit, inches))

    @upgrade.command(description="Make a MOC larger")
    @describe(unit="Which MOC", inches="Inches, at 1 Loot each", cost=COST)
    @autocomplete(unit=completes(nb.Enlarge, "unit"))
    async def enlarge(self, interaction: Interaction, unit: str, inches: int = 1, cost: int | None = None) -> None:
        await submit(interaction, nb.Enlarge(unit, inches, cost))

    @reserve.command(description="See every faction's Reserve")
    async def show(self, interaction: Interaction) -> None:
        await submit(interaction, Show("board"))

    @reserve.command(description="Before the start, name your Hero")
    @describe(name="The Hero's name", cost=COST)
    async def hero(self, interaction: Interaction, name: str = "", cost: int | None = None) -> None:
        await submit(interaction, nb.NameHero(name, cost))

    @reserve.command(description="Before the start, ask to add a Specialist or a MOC")
    @describe(kind="Which kind", name="Its name or specialty", cost=COST, size="A MOC's size, in inches")
    async def add(
        self,
        interaction: Interaction,
        kind: Literal["Specialist", "MOC"],
        name: str,
        cost: int | None = None,
        size: int | None = None,
    ) -> None:
        await submit(interaction, nb.AddUnit(kind, name, cost, size))

    @reserve.command(description="Before the start, remove a unit")
    @describe(unit="Which unit")
    @autocomplete(unit=completes(nb.RemoveUnit, "unit"))
    async def remove(self, interaction: Interaction, unit: str) -> None:
        await submit(interaction, nb.RemoveUnit(unit))

    @reserve.command(name="agree", description="Before the start, agree to the other factions' starting units")
    async def agree_to_units(self, interaction: Interaction) -> None:
        await submit(interaction, nb.AgreeToUnits())

    @trade.command(description="Offer a trade")
    @describe(partner="With whom", give="Such as 5 U, 1 territory", want="Such as 2 Bennies")
    @autocomplete(partner=completes(nb.OfferTrade, "partner"))
    async def offer(self, interaction: Interaction, partner: str, give: str = "", want: str = "") -> None:
        await submit(interaction, nb.OfferTrade(partner, give, want))

    @trade.command(description="Accept an offer")
    @describe(partner="Whose, if you have several")
    @autocomplete(partner=completes(nb.OfferTrade, "partner"))
    async def accept(self, interaction: Interaction, partner: str | None = None) -> None:
        await submit(interaction, nb.AcceptTrade(partner=partner))

    @trade.command(description="Decline an offer, or withdraw yours")
    @describe(partner="The other party, if you have several")
    @autocomplete(partner=completes(nb.OfferTrade, "partner"))
    async def cancel(self, interaction: Interaction, partner: str | None = None) -> None:
        await submit(interaction, nb.CancelTrade(partner=partner))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Nb())
