"""/club: the club's own campaign."""

from functools import partial

from discord import Attachment, Interaction

from bot.campaigns.replies import Show, said
from bot.campaigns.responder import TYPED
from bot.ui.options import LONGEST_TEXT, REASON, choice, completes, number, pick, picks, text, upload
from bot.ui.slash import SlashGroup
from bot.ui.uploads import download_document, download_photo
from engine.game import LAST_ROUND, Command
from engine.names import LONGEST_LIST, LONGEST_REASON
from engine.refusal import Refusal
from engine.rulesets.club import commands as rules
from engine.rulesets.club.games import LONGEST_SCORE
from engine.rulesets.club.reporting import LONGEST_STORY, OUTCOMES
from engine.rulesets.club.tables import MOST_TIMES

FACTIONS = completes(Show, "faction")
TICKS = completes(rules.AgreeAndTick, "ticks")

club = SlashGroup("club", "Play the club's own campaign")
setup = club.setup


async def result(
    interaction: Interaction,
    opponent: str,
    outcome: str,
    score: str = "",
    ticks: str = "",
    stake: str = "",
    story: str = "",
    photo: Attachment | None = None,
) -> Command:
    picture = await download_photo(interaction, rules.Result, photo.url, photo.size) if photo else None
    return rules.Result(opponent, outcome, score, (ticks,), stake, story, picture)


async def orders(interaction: Interaction, text: str, file: Attachment | None = None) -> Command:
    try:
        return rules.SendOrders(text, *await download_document(interaction, rules.SendOrders, file) if file else ())
    except Refusal:
        interaction.extras["postscript"] = [said(text, title=TYPED)]
        raise


def roll(table: str, times: int = 1, faction: str = "") -> Command:
    return rules.RollFor(table, (faction,), times) if faction else rules.RollTable(table, times)


club.add(
    "result",
    "Report a game that you have played",
    result,
    opponent=pick("Whom you played", completes(rules.Result, "opponent")),
    outcome=choice("How it went for you", list(OUTCOMES)),
    score=text("Yours first, such as 12-7", LONGEST_SCORE),
    ticks=picks("The boxes that you tick, with commas between", completes(rules.Result, "ticks")),
    stake=pick("The holding at stake, or your pick of those drawn", completes(rules.Result, "stake")),
    story=text("A few lines for the battle report", LONGEST_STORY),
    photo=upload("A photo for the battle report"),
)
club.add(
    "agree",
    "Agree to your opponent's report",
    rules.Agree,
    opponent=pick("Whose report, if several are waiting", FACTIONS),
    ticks=picks("The boxes that you tick, with commas between", TICKS),
)
club.add(
    "dispute",
    "Dispute your opponent's report",
    rules.Dispute,
    opponent=pick("Whose report, if several are waiting", FACTIONS),
)
club.add(
    "tick",
    "Add a tick to one of this round's games",
    rules.AddTicks,
    ticks=picks("The boxes that you tick, with commas between"),
    opponent=pick("Whom you played, if not in your last game"),
)
club.add(
    "take",
    "Pick a holding that you have won, or secretly try for one in the Spoils",
    rules.Take,
    holding=pick("Which holding"),
)
club.add(
    "orders",
    "Write your secret orders for this round",
    orders,
    # Discord would cut a longer text short without a word, so the rules refuse it and give it back.
    text=text("What your faction does", LONGEST_TEXT),
    file=upload("A picture, a PDF or a text file"),
)
club.add(
    "move",
    "Secretly order one of your markers to a place",
    rules.Move,
    marker=pick("Which marker"),
    to=pick("Where to, or its own place to hold"),
)
club.add("done", "Give no more orders. Markers without one hold", rules.FinishOrders)
club.add("pass", "Make no more tries in the Spoils", rules.Pass)
club.add(
    "spend",
    "Spend some of a figure",
    rules.Spend,
    figure=pick("Which figure"),
    amount=number("How much", 1),
    reason=text("On what", LONGEST_REASON),
)
club.add(
    "give",
    "Give another faction some of a figure, or a holding",
    rules.Give,
    to=pick("To whom"),
    figure=pick("Which figure"),
    amount=number("How much", 1),
    holding=pick("A holding, in place of a figure", completes(rules.GiveHolding, "holding")),
    reason=text("What for", LONGEST_REASON),
)
club.add(
    "roll",
    "Roll on one of the club's tables",
    roll,
    table=pick("Which table", completes(rules.RollTable, "table")),
    times=number("How many times", 1, MOST_TIMES),
    faction=picks("As the coordinator: the factions, or everyone", completes(rules.RollFor, "faction")).named("for"),
)
club.add("team", "Before the start, choose your team", rules.JoinTeam, team=pick("Which team"))
club.add("games", "See a round's games", rules.ShowGames, round=number("If not this one", 1, LAST_ROUND))
club.add("holdings", "See who holds what", partial(Show, "board"))

club.add("rulebook", "As the coordinator, change the rules by taps, or get their workbook", partial(Show, "workbook"))
club.add("inbox", "As the umpire, read the round's orders and reply to them", partial(Show, "inbox"))
club.add(
    "rule",
    "As the umpire, move markers and change figures and holdings, with one list",
    rules.Rule,
    as_coordinator=True,
    changes=text(
        "Such as Ann: Army to Highgate, Supplies +2; Bob: takes Ironpit. Leave it out for a form", LONGEST_LIST
    ),
    reason=text("Whoever may see a change sees this too", LONGEST_REASON),
)
club.add(
    "pair",
    "As the coordinator, set or swap pairings",
    rules.Pair,
    as_coordinator=True,
    first=pick("A faction"),
    second=pick("Its opponent, or bye"),
    pairs=text("Several at once, such as Ann v Bob, Cat v Dee", LONGEST_LIST),
)
club.add(
    "unplayed",
    "As the coordinator, carry over, forfeit or void unplayed games",
    rules.Unplayed,
    as_coordinator=True,
    game=pick("Which game, or all"),
    fate=pick("Carry over, forfeit or void"),
)
club.add(
    "enter",
    "As the coordinator, enter a game of two or more players",
    rules.Enter,
    as_coordinator=True,
    winners=picks("Who won, with commas between"),
    losers=picks("Who lost"),
    drew=picks("Or, who drew"),
    score=text("In the order named, the winners' first: 12-7", LONGEST_SCORE),
    ticks=picks("Such as Ann: Painted army, with commas between", False),
    stake=pick("The holding at stake", False),
    round=pick("If not this one"),
)
club.add(
    "change",
    "As the coordinator, change or void a game of any round",
    partial(rules.Change, game="", reason=""),
    as_coordinator=True,
    round=pick("Which round").required(),
    game=pick("Which game"),
    result=picks("Who won, a draw, a forfeit, or void"),
    score=text("In the order of the game's name: 12-7, or none", LONGEST_SCORE),
    ticks=picks("All that stand, such as Ann: Painted army, or none"),
    reason=REASON,
)
