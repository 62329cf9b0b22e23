"""/brushwar: Brush War Warlords."""

from typing import Literal

from discord import Attachment, Interaction
from discord.app_commands import Choice, Group, autocomplete, choices, command, describe
from discord.ext import commands

from bot.campaigns.replies import Show
from bot.ui.interactions import completes, may_refuse, submit
from bot.ui.uploads import read_upload
from engine.refusal import Refusal
from engine.rulesets.brushwar import commands as war
from engine.rulesets.brushwar.lists import being_typed
from engine.rulesets.brushwar.prices import CATEGORIES
from engine.rulesets.brushwar.sheets import PURCHASE_LIST

LONGEST_CHOICE = 100
UNITS = completes(war.Buy, "units")


async def complete_list(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Complete the name at the end of a list, and keep what comes before it."""
    head, name = being_typed(typed)
    lists = (head + choice.value for choice in await UNITS(interaction, name))
    return [Choice(name=text, value=text) for text in lists if len(text) <= LONGEST_CHOICE]


class BrushWar(commands.GroupCog, name="brushwar", description="Play Brush War Warlords"):
    report = Group(name="report", description="As the coordinator, report what changed in the battle")
    agreement = Group(name="agreement", description="Private, non-binding terms between two warlords")

    @command(description="Send your sealed purchase list, or open the shop")
    @describe(units="Such as 2x T-55, 3 Technical", file="A sheet with the columns name and quantity")
    @autocomplete(units=complete_list)
    @may_refuse
    async def buy(self, interaction: Interaction, units: str = "", file: Attachment | None = None) -> None:
        if file and units:
            raise Refusal("Give either units or a file, since each replaces your whole list.")
        if file:
            rows = await read_upload(interaction, war.Buy, file, PURCHASE_LIST)
            await submit(interaction, war.Buy(rows=tuple((row.cells["name"], row.cells["quantity"]) for row in rows)))
        else:
            await submit(interaction, war.Buy(units) if units else Show("choices"))

    @command(description="Put one kind of unit on your list")
    @describe(unit="Which unit", quantity="How many in all. 0 takes it off. Empty: a form asks")
    @autocomplete(unit=completes(war.Basket, "unit"))
    async def add(self, interaction: Interaction, unit: str, quantity: int = 1) -> None:
        await submit(interaction, war.Basket(unit, quantity))

    @command(description="Send your list as it stands, even empty")
    async def send(self, interaction: Interaction) -> None:
        await submit(interaction, war.SendList())

    @command(description="See the prices, what your skills allow, and what would unlock the rest")
    @describe(category="Just one category")
    @choices(category=[Choice(name=category.heading, value=name) for name, category in CATEGORIES.items()])
    async def shop(self, interaction: Interaction, category: str = "") -> None:
        await submit(interaction, war.Shop(category))

    @command(description="See your inventory, free units and list")
    async def forces(self, interaction: Interaction) -> None:
        await submit(interaction, war.Forces())

    @command(description="See the warlords' cards")
    @describe(faction="Just this one's")
    @autocomplete(faction=completes(Show, "faction"))
    async def warlord(self, interaction: Interaction, faction: str = "") -> None:
        await submit(interaction, war.Card(faction))

    @command(description="Secretly give Points to a free warlord. They arrive after the battle")
    @describe(to="Which warlord", points="How many. 0 takes a gift back")
    @autocomplete(to=completes(war.Give, "to"))
    async def gift(self, interaction: Interaction, to: str, points: int) -> None:
        await submit(interaction, war.Give(to, points))

    @command(description="As an overlord, give Points to a vassal")
    @describe(vassal="Which vassal", points="How many", automatic="After every battle, instead of now. 0 stops it")
    @autocomplete(vassal=completes(war.Transfer, "vassal"))
    async def transfer(self, interaction: Interaction, vassal: str, points: int, automatic: bool = False) -> None:
        await submit(interaction, war.Transfer(vassal, points, automatic))

    @command(description="Secretly place your HQ for the coming battle")
    @describe(objective="One that you or your overlord holds")
    @autocomplete(objective=completes(war.PlaceHq, "objective"))
    async def hq(self, interaction: Interaction, objective: str) -> None:
        await submit(interaction, war.PlaceHq(objective))

    @command(description="With ENGINEER 3, have obstacles removed from your land")
    @describe(units="Your own, such as 2x Wire", note="For the scenario's builder: where, and any that a rival left")
    @autocomplete(units=completes(war.RemoveObstacles, "units"))
    async def remove(self, interaction: Interaction, units: str = "", note: str = "") -> None:
        await submit(interaction, war.RemoveObstacles((units,), note))

    @agreement.command(description="Offer terms to a free warlord")
    @describe(partner="To whom", terms="Such as: no tanks north of the river")
    @autocomplete(partner=completes(Show, "faction"))
    async def offer(self, interaction: Interaction, partner: str, terms: str) -> None:
        await submit(interaction, war.Propose(partner, terms))

    @agreement.command(description="Accept an offer")
    @describe(partner="Whose", number="Which, if they have made several")
    @autocomplete(partner=completes(war.Reply, "partner"))
    async def accept(self, interaction: Interaction, partner: str, number: int | None = None) -> None:
        await submit(interaction, war.Reply(partner, "accept", number))

    @agreement.command(description="Decline an offer, withdraw yours, or break an agreement")
    @describe(partner="The other party", number="Which, if you two have several")
    @autocomplete(partner=completes(war.Reply, "partner"))
    async def end(self, interaction: Interaction, partner: str, number: int | None = None) -> None:
        await submit(interaction, war.Reply(partner, "end", number))

    @command(description="As the coordinator, see every force to build the scenario. The channel is told")
    async def briefing(self, interaction: Interaction) -> None:
        await submit(interaction, war.TakeBriefing())

    @report.command(description="Add objectives that one faction took or looted. With none, edit its list")
    @describe(
        faction="Who captured them",
        taken="Those with a unit in them at the end, with commas between",
        looted="Those left empty, with commas between",
    )
    @autocomplete(
        faction=completes(war.ReportObjectives, "faction"),
        taken=completes(war.ReportObjectives, "taken"),
        looted=completes(war.ReportObjectives, "looted"),
    )
    async def objectives(self, interaction: Interaction, faction: str, taken: str = "", looted: str = "") -> None:
        # Typed names add to the report. With no name, or a `none`, the faction's lists are changed as in the form.
        adding = (taken or looted) and war.named((taken, looted)) == [taken, looted]
        await submit(interaction, war.ReportObjectives(faction, (taken,), (looted,), whole=not adding))

    @report.command(name="hq", description="Add an HQ that was destroyed")
    @describe(
        warlord="Whose",
        by="Who destroyed it, unless it was an accident or friendly fire",
        destroyed="False takes it out of the report",
    )
    @autocomplete(warlord=completes(war.ReportHq, "warlord"), by=completes(war.ReportHq, "by"))
    async def overrun(self, interaction: Interaction, warlord: str, by: str = "", destroyed: bool = True) -> None:
        await submit(interaction, war.ReportHq(warlord, by) if destroyed else war.StrikeHq(warlord))

    @report.command(description="Report the result, which asks every commander for their losses")
    @describe(
        full_hour="False if the battle ended early",
        absent="Who did not show up, with commas between, or none",
        fought="Who forfeited, yet fought, so that their losses count",
    )
    @autocomplete(absent=completes(war.FileReport, "absent"), fought=completes(war.FileReport, "fought"))
    async def file(self, interaction: Interaction, full_hour: bool = True, absent: str = "", fought: str = "") -> None:
        await submit(interaction, war.FileReport(full_hour, (absent,), (fought,)))

    @report.command(description="Go on without the losses that are still owed")
    async def waive(self, interaction: Interaction) -> None:
        await submit(interaction, war.WaiveLosses())

    @report.command(description="In the Titles, confirm the kills and losses that would earn one")
    @describe(factions="Whose figures are right, with commas between, or none")
    @autocomplete(factions=completes(war.Vouch, "factions"))
    async def figures(self, interaction: Interaction, factions: str = "") -> None:
        await submit(interaction, war.Vouch(factions))

    @report.command(description="Start the report again")
    async def clear(self, interaction: Interaction) -> None:
        await submit(interaction, war.ClearReport())

    @report.command(description="In the Fates, spare or eliminate a vassal who did not show up")
    @describe(vassal="Which vassal", verdict="Your verdict")
    @autocomplete(vassal=completes(war.Judge, "vassal"))
    async def absentee(self, interaction: Interaction, vassal: str, verdict: Literal["spare", "eliminate"]) -> None:
        await submit(interaction, war.Judge(vassal, verdict))

    @command(description="Tick off what you lost in the battle. What you leave out stays as it was")
    @describe(
        units="Destroyed, such as 1x T-55, 2x Technical, or none",
        kills="Your total kills, vehicles and personnel together",
        personnel="Personnel that you lost",
    )
    @autocomplete(units=completes(war.Losses, "units"))
    async def losses(self, interaction: Interaction, units: str = "", kills: int = 0, personnel: int = 0) -> None:
        await submit(interaction, war.Losses((units,), kills, personnel))

    @command(description="Having lost your last objective, become a vassal or die")
    @describe(choice="Your choice", overlord="Which captor, if not the one who took most")
    @autocomplete(overlord=completes(war.Fate, "overlord"))
    async def fate(
        self, interaction: Interaction, choice: Literal["confederate", "refuse"], overlord: str = ""
    ) -> None:
        await submit(interaction, war.Fate(choice, overlord))

    @command(description="Claim the titles that you have earned")
    @describe(claim="One title, two with a comma between, or none to decline")
    @autocomplete(claim=completes(war.Claim, "titles"))
    async def title(self, interaction: Interaction, claim: str = "") -> None:
        await submit(interaction, war.Claim(claim) if claim else Show("choices"))

    @command(description="Spend Skill Points or, when wounded, give up levels")
    @describe(
        learn="One name for each level, such as Looting, Looting, or none to save them",
        give_up="One name for each level lost",
    )
    @autocomplete(learn=completes(war.Learn, "once"), give_up=completes(war.Forget, "once"))
    @may_refuse
    async def skill(self, interaction: Interaction, learn: str = "", give_up: str = "") -> None:
        if learn and give_up:
            raise Refusal("A wound takes your Skill Points before any level, so give learn or give_up, not both.")
        # One option names every level, so nothing is to be taken over from an earlier choice.
        choice = war.Forget(give_up, "none", "none") if give_up else war.Learn(learn, "none", "none")
        await submit(interaction, choice if learn or give_up else Show("choices"))

    @command(description="As a vassal, leave the war for good")
    async def withdraw(self, interaction: Interaction) -> None:
        await submit(interaction, war.Withdraw())


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(BrushWar())
