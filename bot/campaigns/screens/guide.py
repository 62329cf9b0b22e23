"""/help, for whoever is asking, wherever their campaign has got to."""

from collections.abc import Iterator

from bot.campaigns.replies import CALLER, Caller
from bot.campaigns.state.campaign import Campaign
from engine.game import ANNOUNCEMENT, COORDINATOR, OVER, SETUP, FactionId
from engine.reports import Line, Report, Section, row
from engine.rulesets import rule_sets
from engine.waiting import debts_of, tasks
from engine.wording import listed

INTRODUCTION = "You fight the battles; I keep the secrets, dice, books and clock. When in doubt, tap My choices."
STARTING = (
    row("/gm practice", "learn a rule set alone, against the computer"),
    row("/gm create", "set a campaign up in this channel"),
)
ROLLING = row("/roll", "dice, such as 2d6+1")
LOOKING = row("/campaign", "standings, ledger, history, rules and map")
PLAYING = (
    row("/todo", "what you can do now. It works in a DM too"),
    LOOKING,
    row("/help term:", "what a word or a sign means"),
    row("/battle", "agree on a date"),
    row("/privacy", "what is kept about you, and erasing it"),
    row("/faction", "name, colour, alerts and absences"),
)
COORDINATING = (
    row("/gm pace", "deadlines and reminders"),
    row("/gm resolve", "move on without the silent"),
    row("/gm adjust, correct, undo", "mend mistakes"),
)
IMPORTING = row("/template, /gm import", "fill in a spreadsheet, and take it in")
TIPS = {
    SETUP: "Players tap Join. When all are in, the coordinator taps Start.",
    ANNOUNCEMENT: "The round is played out. The coordinator taps Post the results.",
    OVER: "The campaign is over. /campaign chronicle has the whole story, secrets included.",
}
DUTIES = {SETUP: "change any settings with /gm set, and then tap Start", ANNOUNCEMENT: "announce the results"}


def tip(campaign: Campaign) -> str:
    """Return a line of guidance on the open step."""
    step = campaign.game.step
    return campaign.rules.steps(campaign.game).get(step) or TIPS.get(step, "")


def help_without_campaign() -> Report:
    systems = [row(rules.title, key) for key, rules in rule_sets().items()]
    sections = [Section("To begin", [*STARTING, ROLLING]), Section("Rule sets", systems)]
    return Report(CALLER, "Warroom", [INTRODUCTION], sections, "blue")


def help_with(campaign: Campaign, caller: Caller) -> Report:
    desk, rules = campaign.desk, campaign.rules
    if campaign.game.step == OVER:
        sections = [Section("Looking back", [LOOKING]), Section("To begin another", STARTING)]
        return Report(CALLER, f"Help with {desk.name}", [TIPS[OVER]], sections, "blue")
    playing = [row(f"/{rules.key}", "this campaign's own moves"), *PLAYING]
    coordinating = [*COORDINATING, IMPORTING] if rules.kinds else list(COORDINATING)
    if rules.rulebook:
        coordinating.insert(0, row(f"/{rules.key} rulebook", "change the rules by taps, or get them as a workbook"))
    sections = [
        Section(campaign.game.when, [tip(campaign), *_your_part(campaign, caller)]),
        Section("Playing", playing if caller.user in desk.seats else [LOOKING]),
        Section("Coordinating", coordinating if caller.user in desk.coordinators else ()),
    ]
    return Report(CALLER, f"Help with {desk.name}", [INTRODUCTION], sections, "blue")


def _your_part(campaign: Campaign, caller: Caller) -> Iterator[Line]:
    desk, game = campaign.desk, campaign.game
    if faction := desk.seats.get(caller.user):
        owed = _to_do(campaign, faction)
        yield f"Your faction is {game.name(faction)}. " + (f"You need to {owed}." if owed else "You owe nothing now.")
    elif campaign.is_umpire(caller.user):
        yield f"You are the umpire, and see everything. /{campaign.rules.key} inbox has the orders."
    else:
        yield "You are not in a faction. To play, use /campaign join."
    if caller.user in desk.coordinators and (duty := DUTIES.get(game.step) or _to_do(campaign, COORDINATOR)):
        yield f"As coordinator, you need to {duty}."


def _to_do(campaign: Campaign, actor: FactionId) -> str:
    owed = tasks(debts_of(campaign.rules, campaign.game, actor))
    return listed(owed) if owed else ""
