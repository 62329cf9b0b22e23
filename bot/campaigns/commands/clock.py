"""Deadlines, reminders and pauses."""

from collections.abc import Iterator
from itertools import cycle, islice

from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.commands.progress import announce, awaited_text, ways_on
from bot.campaigns.replies import CALLER, Caller
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.writing.closing import use_defaults
from bot.campaigns.writing.timekeeping import extend_clock, restart_clock
from bot.campaigns.writing.update import Update
from bot.times import moments
from bot.times.pace import LONGEST_STEP, Calendar, Rolling, deadline_of, describe, timing_of
from bot.times.schedules import LONGEST_PACE, read_pace
from engine.audiences import COORDINATORS
from engine.fields import Field, Text
from engine.game import ANNOUNCEMENT, COORDINATOR
from engine.prompts import Answers
from engine.refusal import OutOfRange, Refusal
from engine.reports import Line, Moment, Report, Section, Strong
from engine.waiting import debtors, debts
from engine.wording import clipped

LONGEST_OUTAGE = 5 * moments.MINUTE
RECOVERY = 30 * moments.MINUTE
"""The least that an outage may leave of a step, before its deadline is extended."""
PACES = ("off", "24h", "48h", "1 week", "Fri 20:00 Europe/London", "every other Thu 22:00 America/New_York", "monthly")
DEADLINES_SHOWN = 6


class SetPace(CampaignCommand, frozen=True):
    schedule: str

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        usual = campaign.rules.usual_pace or _example(list(campaign.rules.steps(campaign.game))) or "Fri 20:00"
        usual += f" {campaign.desk.zone or 'Europe/London'}"
        hint = clipped(f"off, 48h, or {usual}", 100)
        yield Text("schedule", "How long does each step stay open?", LONGEST_PACE, [usual, *PACES], hint=hint)

    async def apply(self, update: Update) -> str:
        desk, steps = update.desk, _coming_steps(update.campaign)
        desk.pace, zone = read_pace(self.schedule, desk.zone or desk.zones.get(update.caller.user), steps, update.now)
        desk.zone = zone or desk.zone
        restart_clock(update.campaign, update.now)
        account = f"The pace is now: {describe(desk.pace)}."
        update.effects.note(account)
        if update.campaign.running:
            update.proclaim("⏱️ A new pace", account, *_deadline_lines(update))
        if desk.pace and not isinstance(desk.pace, Rolling):
            update.effects.show(_outlook(update))
        return account


class MoveDeadline(CampaignCommand, frozen=True):
    when: str

    before_start = False

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        examples = ("+1 day", "-2h", "in 3 days", "tomorrow 8pm", "off")
        yield Text("when", "The new deadline", moments.LONGEST_TIME, examples, hint="+1 day, -2h, Sat 8pm, or off")

    async def apply(self, update: Update) -> str:
        desk, text = update.desk, moments.tidy(self.when)
        if desk.paused_at is not None:
            raise Refusal("The campaign is paused. Use /gm resume first.")
        if text in ("off", "none"):
            deadline = None
        elif text.startswith(("+", "-")) and (span := moments.read_span(text[1:].strip())) is not None:
            deadline = (desk.deadline or update.now) + (span if text[0] == "+" else -span)
        else:
            deadline = desk.read_moment(text, update.caller.user, update.now)
        if deadline is not None:
            require_ahead(deadline, update.now)
        desk.set_deadline(deadline, update.now)
        desk.given_time = [COORDINATOR, *update.game.factions]
        update.proclaim("⏱️ The deadline has moved", *_deadline_lines(update) or ["This step now has no deadline."])
        return "The deadline has moved." if deadline else "This step now has no deadline."


class Pause(CampaignCommand, frozen=True):
    before_start = False

    async def apply(self, update: Update) -> str:
        if update.desk.paused_at is not None:
            raise Refusal("The campaign is already paused. /gm resume carries on.")
        update.desk.paused_at = update.now
        update.proclaim(
            "⏸️ The campaign is paused", "You can still answer, but no step closes by itself until it resumes."
        )
        return "Paused. /gm resume carries on."


class Crash(CampaignCommand, frozen=True):
    """The rule set has failed. Pausing keeps the clock from running into the fault again and again."""

    incident: str

    by = "anyone"

    async def apply(self, update: Update) -> str:
        if update.desk.paused_at is None:
            update.desk.paused_at = update.now
            text = f"Warroom met a fault (incident {self.incident}). Nothing was changed."
            update.proclaim("⏸️ The campaign is paused", text)
            advice = "Give that id to whoever hosts the bot. /gm undo may get around it, and /gm resume carries on."
            update.effects.tell(Report(COORDINATORS, "⏸️ Your campaign is paused", [text, advice]))
        return ""


class Unpause(CampaignCommand, frozen=True):
    async def apply(self, update: Update) -> str:
        desk = update.desk
        if desk.paused_at is None:
            raise Refusal("The campaign is not paused.")
        pause, desk.paused_at = update.now - desk.paused_at, None
        if desk.deadline:
            deadline = max(desk.deadline + pause, update.now + moments.HOUR)
            if desk.pace and not isinstance(timing_of(desk.pace, update.game.step), Rolling):
                coming = deadline_of(desk.pace, update.game.step, update.now)
                deadline = desk.deadline if desk.deadline > update.now + moments.HOUR else coming
            desk.set_deadline(deadline, update.now)
        update.proclaim("▶️ The campaign resumes", update.game.when, *_deadline_lines(update))
        update.effects.alerted += debtors(update.rules, update.game)
        return "The campaign has resumed."


class Remind(CampaignCommand, frozen=True):
    before_start = False

    async def apply(self, update: Update) -> str:
        if not (awaited := awaited_text(update)):
            raise Refusal("Nobody owes an answer.")
        _remind(update)
        return f"I am reminding {awaited}."


class Tick(CampaignCommand, frozen=True):
    """The clock has found something due, or nearly. `outage` is true if the bot or the server has just been down."""

    outage: bool

    by = "anyone"

    async def apply(self, update: Update) -> str:
        desk, now = update.desk, update.now
        if desk.wake_at is None or desk.deadline is None:
            raise Refusal("Nothing is due.")
        left = desk.deadline - now
        timing = desk.pace and timing_of(desk.pace, update.game.step)
        extension = min(moments.DAY, timing.seconds) if isinstance(timing, Rolling) else moments.DAY
        if left < -LONGEST_OUTAGE or (self.outage and left < min(RECOVERY, extension)):
            desk.set_deadline(now + extension, now)
            excuse = "Warroom or this server was down, so you could not answer."
            update.proclaim("⏱️ The deadline is extended", excuse, *_deadline_lines(update))
            _remind(update)
        elif now < desk.wake_at:
            raise Refusal("Nothing is due.")
        elif left > 0:
            desk.remind_at = None
            _remind(update)
        else:
            desk.set_deadline(None, now)
            _expire(update)
        return ""


def require_ahead(moment: int, now: int) -> None:
    if moment <= now:
        raise Refusal("That time has already passed.")
    if moment > now + LONGEST_STEP:
        raise OutOfRange(
            f"That is {(moment - now) // moments.DAY} days away, and the limit is {LONGEST_STEP // moments.DAY}."
        )


def _coming_steps(campaign: Campaign) -> list[str]:
    """Return the steps of a round in order, beginning with the open one."""
    steps = list(dict.fromkeys([*campaign.rules.steps(campaign.game), ANNOUNCEMENT]))
    first = steps.index(campaign.game.step) if campaign.game.step in steps else 0
    return steps[first:] + steps[:first]


def _outlook(update: Update) -> Report:
    """Return the next few deadlines, which show where a calendar is anchored."""
    pace, at = update.desk.pace, update.now
    assert pace
    lines: list[Line] = []
    steps = _coming_steps(update.campaign)
    for step in islice(cycle(steps), max(DEADLINES_SHOWN, len(steps) + 1)):
        at = deadline_of(pace, step, at) if lines or not update.desk.deadline else update.desk.deadline
        lines.append((Strong(step), " · ", Moment(at)))
    advice = []
    if not isinstance(pace, Calendar) and len(steps) > 2:
        advice = [f"Every step may take that long. For a shorter round, give steps their own times: {_example(steps)}."]
    title = f"The next deadlines, if {'' if update.campaign.running else 'it starts now and '}no step closes early"
    return Report(CALLER, title, lines, [Section("A tip", advice)])


def _example(steps: list[str]) -> str:
    return ", ".join(
        map(" ".join, zip([s for s in steps if s != ANNOUNCEMENT], ("Tue 20:00", "Fri 23:00"), strict=False))
    )


def _expire(update: Update) -> None:
    game = update.game
    if game.step == ANNOUNCEMENT:
        if game.has_umpire:
            # Only the umpire knows when all the orders have been ruled on.
            _remind(update)
        else:
            announce(update, [], None)
        return
    update.desk.held, update.desk.given_time = False, []
    if used := use_defaults(update, debtors(update.rules, game)):
        update.proclaim(f"⏰ {game.when}: time is up", "These defaults were used:", *used)
    owed = [prompt for prompts in debts(update.rules, game).values() for prompt in prompts]
    if any(prompt.default for prompt in owed):
        extend_clock(update.campaign, update.now)
    elif owed and not update.effects.called:
        lines = [
            f"It waits for {awaited_text(update)}, which has no harmless default.",
            f"{ways_on(update)} /gm remind asks again, and /gm deadline gives more time.",
        ]
        update.effects.tell(Report(COORDINATORS, f"⏰ {game.when} is overdue", lines))
        _remind(update)


def _remind(update: Update) -> None:
    update.effects.reminder = True
    update.effects.alerted += [COORDINATOR] if update.game.step == ANNOUNCEMENT else debtors(update.rules, update.game)


def _deadline_lines(update: Update) -> list[Line]:
    deadline = update.desk.deadline
    return [("This step closes ", Moment(deadline), ".")] if deadline and update.desk.paused_at is None else []
