"""Deadlines, reminders and pauses."""

from collections.abc import Iterator

from bot.campaigns import times
from bot.campaigns.campaign import Campaign
from bot.campaigns.orders.base import Order
from bot.campaigns.orders.course import announce, awaited_text, ways_on
from bot.campaigns.pace import LONGEST_STEP, Rolling, Weekly, read_pace
from bot.campaigns.replies import Caller
from bot.campaigns.sitting import Sitting
from bot.campaigns.timekeeping import restart_clock
from engine.audiences import COORDINATORS
from engine.fields import Field, Text
from engine.game import ANNOUNCEMENT, COORDINATOR
from engine.prompts import Answers
from engine.refusal import Refusal
from engine.reports import Line, Moment, Report
from engine.waiting import debtors, debts

LONGEST_OUTAGE = 5 * times.MINUTE
RECOVERY = 30 * times.MINUTE
"""The least that an outage may leave of a step, before its deadline is extended."""
PACES = ("off", "24h", "48h", "1 week", "Fri 20:00 Europe/London", "Mon 08:00 to Fri 20:00 America/New_York")


class SetPace(Order, frozen=True):
    schedule: str

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        usual = campaign.rules.usual_pace and f"{campaign.rules.usual_pace} {campaign.desk.zone or 'Europe/London'}"
        paces, hint = [usual, *PACES] if usual else PACES, f"off, 48h, or {usual or 'Fri 20:00 Europe/London'}"
        yield Text("schedule", "How long does each step stay open?", times.LONGEST_TIME, paces, hint=hint)

    async def apply(self, sitting: Sitting) -> str:
        desk = sitting.desk
        desk.pace = read_pace(self.schedule, desk.zone or desk.zones.get(sitting.caller.user))
        if isinstance(desk.pace, Weekly):
            desk.zone = desk.pace.zone
        restart_clock(sitting.campaign, sitting.now)
        account = f"The pace is now: {desk.pace or 'no deadlines'}."
        sitting.table.note(account)
        if sitting.campaign.running:
            sitting.proclaim("⏱️ A new pace", account, *_deadline_lines(sitting))
        return account


class MoveDeadline(Order, frozen=True):
    when: str

    before_start = False

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        examples = ("+1 day", "-2h", "in 3 days", "tomorrow 8pm", "off")
        yield Text("when", "The new deadline", times.LONGEST_TIME, examples, hint="+1 day, -2h, Sat 8pm, or off")

    async def apply(self, sitting: Sitting) -> str:
        desk, text = sitting.desk, times.tidy(self.when)
        if desk.paused_at is not None:
            raise Refusal("The campaign is paused. Use /gm resume first.")
        if text in ("off", "none"):
            deadline = None
        elif text.startswith(("+", "-")) and (span := times.read_span(text[1:].strip())) is not None:
            deadline = (desk.deadline or sitting.now) + (span if text[0] == "+" else -span)
        else:
            deadline = desk.read_moment(text, sitting.caller.user, sitting.now)
        if deadline is not None:
            require_ahead(deadline, sitting.now)
        desk.set_deadline(deadline, sitting.now)
        desk.given_time = [COORDINATOR, *sitting.game.factions]
        sitting.proclaim("⏱️ The deadline has moved", *_deadline_lines(sitting) or ["This step now has no deadline."])
        return "The deadline has moved." if deadline else "This step now has no deadline."


class Pause(Order, frozen=True):
    before_start = False

    async def apply(self, sitting: Sitting) -> str:
        if sitting.desk.paused_at is not None:
            raise Refusal("The campaign is already paused. /gm resume carries on.")
        sitting.desk.paused_at = sitting.now
        sitting.proclaim(
            "⏸️ The campaign is paused", "You can still answer, but no step closes by itself until it resumes."
        )
        return "Paused. /gm resume carries on."


class Crash(Order, frozen=True):
    """The rule set has failed. Pausing keeps the clock from running into the fault again and again."""

    incident: str

    by = "anyone"

    async def apply(self, sitting: Sitting) -> str:
        if sitting.desk.paused_at is None:
            sitting.desk.paused_at = sitting.now
            text = f"Warroom met a fault (incident {self.incident}). Nothing was changed."
            sitting.proclaim("⏸️ The campaign is paused", text)
            advice = "Give that id to whoever hosts the bot. /gm undo may get around it, and /gm resume carries on."
            sitting.table.tell(Report(COORDINATORS, "⏸️ Your campaign is paused", [text, advice]))
        return ""


class Unpause(Order, frozen=True):
    async def apply(self, sitting: Sitting) -> str:
        desk = sitting.desk
        if desk.paused_at is None:
            raise Refusal("The campaign is not paused.")
        pause, desk.paused_at = sitting.now - desk.paused_at, None
        if desk.deadline:
            deadline = max(desk.deadline + pause, sitting.now + times.HOUR)
            if isinstance(desk.pace, Weekly):
                weekly = desk.pace.deadline(sitting.now, sitting.game.step == ANNOUNCEMENT)
                deadline = desk.deadline if desk.deadline > sitting.now + times.HOUR else weekly
            desk.set_deadline(deadline, sitting.now)
        sitting.proclaim("▶️ The campaign resumes", sitting.game.when, *_deadline_lines(sitting))
        sitting.record.called += debtors(sitting.rules, sitting.game)
        return "The campaign has resumed."


class Remind(Order, frozen=True):
    before_start = False

    async def apply(self, sitting: Sitting) -> str:
        if not (awaited := awaited_text(sitting)):
            raise Refusal("Nobody owes an answer.")
        _remind(sitting)
        return f"I am reminding {awaited}."


class Tick(Order, frozen=True):
    """The clock has found something due, or nearly. `outage` is true if the bot or the server has just been down."""

    outage: bool

    by = "anyone"

    async def apply(self, sitting: Sitting) -> str:
        desk, now = sitting.desk, sitting.now
        if desk.wake_at is None or desk.deadline is None:
            raise Refusal("Nothing is due.")
        left = desk.deadline - now
        extension = min(times.DAY, desk.pace.seconds) if isinstance(desk.pace, Rolling) else times.DAY
        if left < -LONGEST_OUTAGE or (self.outage and left < min(RECOVERY, extension)):
            desk.set_deadline(now + extension, now)
            excuse = "Warroom or this server was down, so you could not answer."
            sitting.proclaim("⏱️ The deadline is extended", excuse, *_deadline_lines(sitting))
            _remind(sitting)
        elif now < desk.wake_at:
            raise Refusal("Nothing is due.")
        elif left > 0:
            desk.remind_at = None
            _remind(sitting)
        else:
            desk.set_deadline(None, now)
            _expire(sitting)
        return ""


def require_ahead(moment: int, now: int) -> None:
    if moment <= now:
        raise Refusal("That time has already passed.")
    if moment > now + LONGEST_STEP:
        raise Refusal(f"That is {(moment - now) // times.DAY} days away, and the limit is {LONGEST_STEP // times.DAY}.")


def _expire(sitting: Sitting) -> None:
    game = sitting.game
    if game.step == ANNOUNCEMENT:
        announce(sitting, [], None)
        return
    sitting.desk.held, sitting.desk.given_time = False, []
    if used := sitting.use_defaults(debtors(sitting.rules, game)):
        sitting.proclaim(f"⏰ {game.when}: time is up", "These defaults were used:", *used)
    owed = [prompt for prompts in debts(sitting.rules, game).values() for prompt in prompts]
    if any(prompt.default for prompt in owed):
        restart_clock(sitting.campaign, sitting.now)
    elif owed and not sitting.table.called:
        lines = [
            f"It waits for {awaited_text(sitting)}, which has no harmless default.",
            f"{ways_on(sitting)} /gm remind asks again, and /gm deadline gives more time.",
        ]
        sitting.table.tell(Report(COORDINATORS, f"⏰ {game.when} is overdue", lines))
        _remind(sitting)


def _remind(sitting: Sitting) -> None:
    sitting.record.reminder = True
    sitting.record.called += (
        [COORDINATOR] if sitting.game.step == ANNOUNCEMENT else debtors(sitting.rules, sitting.game)
    )


def _deadline_lines(sitting: Sitting) -> list[Line]:
    deadline = sitting.desk.deadline
    return [("This step closes ", Moment(deadline), ".")] if deadline and sitting.desk.paused_at is None else []
