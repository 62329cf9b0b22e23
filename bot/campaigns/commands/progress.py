"""Moving a campaign along: settings, the start, closing a step, announcing, and the end."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.campaigns.commands.base import CampaignCommand, whom_of
from bot.campaigns.commands.joining import admit_waiting
from bot.campaigns.replies import Caller
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.damage import missing_entries
from bot.campaigns.writing.closing import close_step, use_defaults
from bot.campaigns.writing.update import Update
from engine import corrections, referee
from engine.audiences import PUBLIC
from engine.corrections import coming_value
from engine.fields import Field, Flag, Photo, Pick, Quantity, Text
from engine.game import ANNOUNCEMENT, COORDINATOR, SETUP, Ending
from engine.inbox import ReplyTo
from engine.prompts import Answers, reason_field
from engine.refusal import OutOfRange, Refusal
from engine.reports import Line
from engine.settings import HOUSE_RULES, LONGEST_HOUSE_RULES
from engine.standings import would_win
from engine.waiting import awaited_by_debt, can_close, debtors, debts, debts_of, prompts_of
from engine.whom import pick_whom
from engine.wording import listed

LONGEST_STORY = 2000
MOST_WAYS = 8


class ChangeSetting(CampaignCommand, frozen=True):
    setting: str
    value: str = ""

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        rules, game = campaign.rules, campaign.game
        notes = {
            setting.field.name: f"{setting.brief(coming_value(game, setting.field.name))} · {setting.field.label}"
            for setting in corrections.settings_of(rules, game)
            if game.step == SETUP or setting.applies != "never"
        }
        yield Pick("setting", "Which setting?", notes)
        if "setting" in answers:
            setting = corrections.find_setting(rules, game, answers["setting"])
            field, now = setting.field, setting.show(coming_value(game, setting.field.name))
            if setting is HOUSE_RULES:
                hint = f"Up to {LONGEST_HOUSE_RULES:,} characters. Empty it to have none."
                yield replace(field, name="value", hint=hint, required=False, prefill=game.settings.house_rules)
            elif isinstance(field, Flag | Pick):
                values = {value: "As it is now" * (value == now) for value in setting.choices()}
                yield Pick("value", field.label, values)
            else:
                hint = f"{field.label}. For example: {listed(setting.choices()[:4], 'or')}"
                yield Text("value", field.name, suggestions=setting.choices(), hint=hint, prefill=now)

    async def apply(self, update: Update) -> str:
        return corrections.change_setting(update.rules, update.effects, self.setting, self.value)


class Start(CampaignCommand, frozen=True):
    """With a round, this carries on a campaign begun on paper, and waits for its state to be entered."""

    round: int | None = None

    async def apply(self, update: Update) -> str:
        report = referee.start(update.rules, update.effects, 1 if self.round is None else self.round)
        if update.effects.warning:
            update.confirm("Start the campaign?", update.effects.warning, facts=("start", update.effects.warned))
        if self.round is None:
            return "The campaign has begun, and every faction is being told."
        update.desk.paused_at = update.now
        for profile in update.game.factions.values():
            profile.trail = {}  # The chart would show the figures from paper as this round's gains.
        report.lines = [
            *report.lines,
            "It carries on from paper, and is paused while the coordinator enters how things stand.",
        ]
        return "Enter the figures with /gm adjust, and the rest with /gm correct. Then /gm resume."


class Resolve(CampaignCommand, frozen=True):
    before_start = False

    async def apply(self, update: Update) -> str:
        game, when = update.game, update.game.when
        if game.step == ANNOUNCEMENT:
            raise Refusal("The round is played out. Post its results with /gm announce.")
        facts = ("resolve", _debts(update))
        used = use_defaults(update, debtors(update.rules, game))
        awaited = awaited_text(update)
        if awaited and not used:
            raise Refusal(f"There is no harmless default for what is owed: {awaited}. {ways_on(update)}")
        outlook = f"The step then stays open for {awaited}." if awaited else "The step then closes."
        opening = "These defaults will be used:" if used else "Everyone has answered."
        update.confirm(f"Resolve {when}?", opening, *used, outlook, facts=facts)
        if used:
            deed = "uses the defaults" if awaited else "moves on"
            still = [f"The step stays open for {awaited}."] * bool(awaited)
            update.proclaim(f"⏩ {when}: the coordinator {deed}", "These defaults were used:", *used, *still)
        update.desk.held = False
        if awaited:
            return f"The defaults are in. The step stays open for {awaited}."
        if used:
            update.end_move()
        close_step(update)
        return f"{when} is closed."


class Announce(CampaignCommand, frozen=True):
    story: str = ""
    photo: bytes | None = None

    before_start = False

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        yield Text(
            "story",
            "A line of story",
            LONGEST_STORY,
            required=False,
            hint="The results and standings are added for you.",
        )
        yield Photo("photo", "A photo", required=False)

    async def apply(self, update: Update) -> str:
        if len(self.story) > LONGEST_STORY:
            raise OutOfRange(
                f"A story can have {LONGEST_STORY} characters at most, and that one has {len(self.story)}."
            )
        update.effects.entries += await missing_entries(update.store, update.campaign)
        if update.game.step != ANNOUNCEMENT:
            self._finish_round(update)
        owed = debts_of(update.rules, update.game, COORDINATOR)
        if defaults := [f"Without your answer, {prompt.default.text}." for prompt in owed if prompt.default]:
            update.confirm("Announce now?", *defaults, facts=("owed", defaults))
        unread = (item.faction for item in update.rules.inbox(update.game) if item.is_waiting)
        if waiting := [faction for faction in unread if update.desk.members(faction) and not update.desk.computers]:
            unanswered = f"In the inbox, you have not replied to {update.game.names(waiting)}."
            update.confirm("Announce now?", unanswered, facts=("unanswered", waiting))
        name = update.effects.keep("photo.jpg", self.photo) if self.photo else None
        played = update.game.this_round
        announce(update, [line.strip() for line in self.story.splitlines() if line.strip()], name)
        return f"{played}'s results are on their way to the channel."

    def _finish_round(self, update: Update) -> None:
        """Close the round's last step with its defaults, if that is all that stands in the way."""
        game, awaited = update.game, awaited_text(update)
        unfinished = f"{game.this_round} is not played out. Its {game.step} waits for {awaited or '/gm resolve'}."
        # What comes of a sealed step is a secret until it closes, so it is not even tried.
        if game.closes_on_secrets:
            raise Refusal(unfinished)
        facts = ("announce", _debts(update))
        used = use_defaults(update, debtors(update.rules, game))
        if can_close(update.rules, game):
            close_step(update)
        if game.step != ANNOUNCEMENT:
            raise Refusal(unfinished)
        if used:
            update.confirm("Announce now?", "Not everyone is done. These defaults will be used:", *used, facts=facts)
        update.end_move()


class Adjust(CampaignCommand, frozen=True):
    faction: str | tuple[str, ...]
    figure: str
    amount: float
    reason: str

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        yield pick_whom(campaign.rules, campaign.game, "faction", "Whose?")
        adjustable = {figure.label: "" for figure in campaign.rules.figures(campaign.game) if not figure.counts}
        yield Pick("figure", "Which figure?", adjustable)
        yield Quantity("amount", "Amount to add", hint="With a minus sign to take away")
        yield reason_field()

    async def apply(self, update: Update) -> str:
        factions = whom_of(update, self.faction).factions
        figure = corrections.find_figure(update.rules, update.game, self.figure)
        # Even if a secret figure is left at 0, or the list of what an undo takes back would give that away.
        update.effects.is_move = True
        return corrections.adjust(update.rules, update.effects, factions, figure, self.amount, self.reason)


class End(CampaignCommand, frozen=True):
    by = "admin"

    async def apply(self, update: Update) -> str:
        game = update.game
        winners = [] if game.step == SETUP else would_win(update.rules, game)
        verdict = f"On the standings, the win goes to {game.names(winners)}." if winners else "Nobody wins."
        if is_secret := bool(winners) and update.rules.ranks_by_secrets(game):
            verdict = "The secret figures will decide who wins."
        unfinished = [] if game.step in (SETUP, ANNOUNCEMENT) else [f"{game.when} is left unfinished."]
        lines = verdict, *unfinished, "Its secrets will be open to all."
        update.confirm(f"End {update.desk.name} now?", *lines, facts=("end", is_secret or winners))
        who = "The coordinator" if update.caller.user in update.desk.coordinators else "A server admin"
        referee.cut_short(update.rules, update.effects, Ending(f"{who} ended the campaign.", winners))
        return "The campaign is over."


def announce(update: Update, story: list[Line], photo: str | None) -> None:
    """Announce the round, letting in any faction that has been waiting for the next."""
    use_defaults(update, [COORDINATOR])
    if not update.rules.ending(update.game):
        admit_waiting(update)
    update.effects.note(f"{update.game.this_round} was announced.")
    referee.announce(update.rules, update.effects, story, photo)


def _debts(update: Update) -> object:
    """Return the facts of a question about defaults: who owes which answers, and which of them have one."""
    owed = debts(update.rules, update.game)
    return [(actor, prompt.id, bool(prompt.default)) for actor, prompts in owed.items() for prompt in prompts]


def awaited_text(update: Update) -> str:
    """Return who owes what, as a phrase."""
    owed = awaited_by_debt(update.rules, update.game)
    names = update.game.names
    return "; ".join(
        f"{'the coordinator' if who == [COORDINATOR] else names(who)} to {debt}" for debt, who in owed.items()
    )


def ways_on(update: Update) -> str:
    """Return what the coordinator can do about a step that no default will close."""
    rules, game = update.rules, update.game
    if mine := debts_of(rules, game, COORDINATOR):
        return f"Tap {mine[0].label} in /todo."
    ways = ["/gm answer lets you enter it."]
    offers = prompts_of(rules, game, COORDINATOR)
    if labels := [prompt.label for prompt in offers if not issubclass(prompt.command, ReplyTo)]:
        ways.append(f"Under My choices → Coordinator you also have {listed(labels[:MOST_WAYS])}.")
    if any(not fixture.reported for fixture in rules.fixtures(game, PUBLIC)):
        ways.append("If a battle will not be fought, /battle can forfeit or void it.")
    return " ".join(ways)
