"""/brushwar: Brush War Warlords."""

from functools import partial

from discord import Attachment, Interaction

from bot.campaigns.replies import Show
from bot.ui.options import LONGEST_TEXT, choice, completes, flag, number, pick, picks, text, upload
from bot.ui.slash import SlashGroup
from bot.ui.uploads import read_upload
from engine.game import Command
from engine.lists import MOST_OF_ONE
from engine.names import LONGEST_REASON
from engine.refusal import Refusal
from engine.rulesets.brushwar import commands as rules
from engine.rulesets.brushwar.diplomacy import LARGEST_SUM
from engine.rulesets.brushwar.losses import LARGEST_COUNT
from engine.rulesets.brushwar.prices import CATEGORIES
from engine.rulesets.brushwar.sheets import PURCHASE_LIST

FACTIONS = completes(Show, "faction")


async def buy(interaction: Interaction, units: str = "", file: Attachment | None = None) -> Command:
    if file and units:
        raise Refusal("Give either units or a file, since each replaces your whole list.")
    if file:
        rows = await read_upload(interaction, rules.Buy, file, PURCHASE_LIST)
        return rules.Buy(rows=tuple((row.cells["name"], row.cells["quantity"]) for row in rows))
    return rules.Buy(units) if units else Show("choices")


def title(claim: str = "") -> Command:
    return rules.Claim(claim) if claim else Show("choices")


def skill(learn: str = "", give_up: str = "") -> Command:
    if learn and give_up:
        raise Refusal("A wound takes your Skill Points before any level, so give learn or give_up, not both.")
    # One option names every level, so nothing is to be taken over from an earlier choice.
    if give_up:
        return rules.Forget(give_up, "none", "none")
    return rules.Learn(learn, "none", "none") if learn else Show("choices")


def objectives(faction: str, taken: str = "", looted: str = "") -> Command:
    """Add names to the report. With no name, or a `none`, the faction's lists are changed as in the form."""
    adding = (taken or looted) and rules.named((taken, looted)) == [taken, looted]
    return rules.ReportObjectives(faction, (taken,), (looted,), whole=not adding)


def overrun(warlord: str, by: str = "", destroyed: bool = True) -> Command:
    return rules.ReportHq(warlord, by) if destroyed else rules.StrikeHq(warlord)


brushwar = SlashGroup("brushwar", "Play Brush War Warlords")
report = SlashGroup("report", "As the coordinator, report what changed in the battle", brushwar)
agreement = SlashGroup("agreement", "Private, non-binding terms between two warlords", brushwar)
setup = brushwar.setup

brushwar.add(
    "buy",
    "Send your sealed purchase list, or open the shop",
    buy,
    units=picks("Such as 2x T-55, 3 Technical", completes(rules.Buy, "units"), LONGEST_TEXT),
    file=upload("A sheet with the columns name and quantity"),
)
brushwar.add(
    "add",
    "Put one kind of unit on your list",
    rules.Basket,
    unit=pick("Which unit"),
    quantity=number("How many in all. 0 takes it off. Empty: a form asks", 0, MOST_OF_ONE),
)
brushwar.add("send", "Send your list as it stands, even empty", rules.SendList)
brushwar.add(
    "shop",
    "See the prices, what your skills allow, and what would unlock the rest",
    rules.Shop,
    category=choice("Just one category", {name: category.heading for name, category in CATEGORIES.items()}),
)
brushwar.add("forces", "See your inventory, free units and list", rules.Forces)
brushwar.add("warlord", "See the warlords' cards", rules.Card, faction=pick("Just this one's", FACTIONS))
brushwar.add(
    "gift",
    "Secretly give Points to a free warlord. They arrive after the battle",
    rules.Give,
    to=pick("Which warlord"),
    points=number("How many. 0 takes a gift back", 0, LARGEST_SUM),
)
brushwar.add(
    "transfer",
    "As an overlord, give Points to a vassal",
    rules.Transfer,
    vassal=pick("Which vassal"),
    points=number("How many", 0, LARGEST_SUM),
    automatic=flag("After every battle, instead of now. 0 stops it"),
)
brushwar.add(
    "hq",
    "Secretly place your HQ for the coming battle",
    rules.PlaceHq,
    objective=pick("One that you or your overlord holds"),
)
brushwar.add(
    "remove",
    "With ENGINEER 3, have obstacles removed from your land",
    rules.RemoveObstacles,
    units=picks("Your own, such as 2x Wire", longest=LONGEST_TEXT),
    note=text("For the scenario's builder: where, and any that a rival left", LONGEST_REASON),
)
brushwar.add(
    "briefing", "As the coordinator, see every force to build the scenario. The channel is told", rules.TakeBriefing
)
brushwar.add(
    "losses",
    "Tick off what you lost in the battle. What you leave out stays as it was",
    rules.Losses,
    units=picks("Destroyed, such as 1x T-55, 2x Technical, or none", longest=LONGEST_TEXT),
    kills=number("Your total kills, vehicles and personnel together", 0, LARGEST_COUNT),
    personnel=number("Personnel that you lost", 0, LARGEST_COUNT),
)
brushwar.add(
    "fate",
    "Having lost your last objective, become a vassal or die",
    rules.Fate,
    choice=choice("Your choice", ["confederate", "refuse"]),
    overlord=pick("Which captor, if not the one who took most"),
)
brushwar.add(
    "title",
    "Claim the titles that you have earned",
    title,
    claim=picks("One title, two with a comma between, or none to decline", completes(rules.Claim, "titles")),
)
brushwar.add(
    "skill",
    "Spend Skill Points or, when wounded, give up levels",
    skill,
    learn=picks(
        "One name for each level, such as Looting, Looting, or none to save them", completes(rules.Learn, "once")
    ),
    give_up=picks("One name for each level lost", completes(rules.Forget, "once")),
)
brushwar.add("withdraw", "As a vassal, leave the war for good", rules.Withdraw)

report.add(
    "objectives",
    "Add objectives that one faction took or looted. With none, edit its list",
    objectives,
    faction=pick("Who captured them", completes(rules.ReportObjectives, "faction")),
    taken=picks(
        "Those with a unit in them at the end, with commas between", completes(rules.ReportObjectives, "taken")
    ),
    looted=picks("Those left empty, with commas between", completes(rules.ReportObjectives, "looted")),
)
report.add(
    "hq",
    "Add an HQ that was destroyed",
    overrun,
    warlord=pick("Whose", completes(rules.ReportHq, "warlord")),
    by=pick("Who destroyed it, unless it was an accident or friendly fire", completes(rules.ReportHq, "by")),
    destroyed=flag("False takes it out of the report"),
)
report.add(
    "file",
    "Report the result, which asks every commander for their losses",
    rules.FileReport,
    full_hour=flag("False if the battle ended early"),
    absent=picks("Who did not show up, with commas between, or none"),
    fought=picks("Who forfeited, yet fought, so that their losses count"),
)
report.add("waive", "Go on without the losses that are still owed", rules.WaiveLosses)
report.add(
    "figures",
    "In the Titles, confirm the kills and losses that would earn one",
    rules.Vouch,
    factions=picks("Whose figures are right, with commas between, or none"),
)
report.add("clear", "Start the report again", rules.ClearReport)
report.add(
    "absentee",
    "In the Fates, spare or eliminate a vassal who did not show up",
    rules.Judge,
    vassal=pick("Which vassal"),
    verdict=choice("Your verdict", ["spare", "eliminate"]),
)

agreement.add(
    "offer",
    "Offer terms to a free warlord",
    rules.Propose,
    partner=pick("To whom", FACTIONS),
    terms=text("Such as: no tanks north of the river", LONGEST_REASON),
)
agreement.add(
    "accept",
    "Accept an offer",
    partial(rules.Reply, answer="accept"),
    partner=pick("Whose"),
    number=number("Which, if they have made several", 1),
)
agreement.add(
    "end",
    "Decline an offer, withdraw yours, or break an agreement",
    partial(rules.Reply, answer="end"),
    partner=pick("The other party"),
    number=number("Which, if you two have several", 1),
)
