"""/gm: the coordinator's commands."""

from functools import partial
from typing import Literal

from discord import Attachment, Interaction, User
from discord.app_commands import Choice

from bot.campaigns.commands import channels, clock, emergencies, joining, lifecycle, people, progress, telling
from bot.campaigns.commands.importing import Import
from bot.campaigns.commands.practice import Practice
from bot.campaigns.commands.undo import Undo
from bot.campaigns.exports.encoded import LARGEST_FILE, LARGEST_HISTORY
from bot.campaigns.replies import MOST_OPTIONS, Show
from bot.sheets import limits
from bot.times.schedules import LONGEST_PACE
from bot.ui.interactions import human
from bot.ui.options import LONGEST_TEXT, REASON, choice, completes, number, person, pick, picks, quantity, text, upload
from bot.ui.permissions import require_permissions
from bot.ui.slash import SlashGroup
from bot.ui.uploads import download, download_photo
from engine.corrections import LARGEST_ADJUSTMENT
from engine.game import LAST_ROUND, Command
from engine.names import LONGEST_NAME, suggest
from engine.refusal import Refusal
from engine.rulesets import rule_sets
from engine.wording import inert


async def complete_rule_set(interaction: Interaction, typed: str) -> list[Choice[str]]:
    keys = {f"{rules.title} ({key})": key for key, rules in rule_sets().items()}
    return [Choice(name=name, value=keys[name]) for name in suggest(typed, keys, MOST_OPTIONS)]


async def create(interaction: Interaction, ruleset: str, name: str) -> Command:
    await require_permissions(interaction)
    return lifecycle.Create(ruleset, name)


async def practice(interaction: Interaction, ruleset: str) -> Command:
    await require_permissions(interaction)
    return Practice(ruleset)


async def import_sheet(interaction: Interaction, kind: str, file: Attachment) -> Command:
    return Import(kind, await download(interaction, Import, file, limits.LARGEST_FILE))


async def announce(interaction: Interaction, story: str = "", photo: Attachment | None = None) -> Command:
    picture = await download_photo(interaction, progress.Announce, photo.url, photo.size) if photo else None
    return progress.Announce(story, picture)


async def tell(interaction: Interaction, faction: str, text: str, photo: Attachment | None = None) -> Command:
    picture = await download_photo(interaction, telling.Tell, photo.url, photo.size) if photo else None
    return telling.Tell((faction,), text, picture)


async def restore(interaction: Interaction, file: Attachment) -> Command:
    await require_permissions(interaction)
    return lifecycle.Restore(await download(interaction, lifecycle.Restore, file, LARGEST_FILE, room=LARGEST_HISTORY))


async def move(interaction: Interaction) -> Command:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal("Use /gm move in the channel that the campaign should move to.")
    await require_permissions(interaction)
    return lifecycle.Move(interaction.channel_id, interaction.guild_id, str(interaction.channel))


def seat(user: User, faction: str) -> Command:
    return joining.Seat(human(user), inert(user.display_name), faction)


def remove(user: User) -> Command:
    return people.Dismiss(user.id)


def appoint(user: User, change: Literal["add", "replace", "remove"] = "add") -> Command:
    return people.Appoint(human(user), inert(user.display_name), change)


WHOM = "A faction, several with commas between them, a side, a team or everyone"
RULE_SET = pick("Which campaign system", complete_rule_set)

gm = SlashGroup("gm", "Run a campaign")
roster = SlashGroup("people", "Players, factions and coordinators", gm)
setup = gm.setup

gm.add(
    "create",
    "Start setting up a campaign in this channel, with you as its coordinator",
    create,
    ruleset=RULE_SET,
    name=text("What to call the campaign", lifecycle.LONGEST_TITLE),
)
gm.add("practice", "Learn a rule set here, alone, against the computer", practice, ruleset=RULE_SET)
gm.add(
    "set",
    "Change a setting. After the start, most apply from the next round",
    progress.ChangeSetting,
    setting=pick("Which setting"),
    value=picks("Its new value. For several lines, use the Settings button", longest=LONGEST_TEXT).required(),
)
gm.add(
    "import",
    "Take in a spreadsheet, such as a price list or a map. /template has examples",
    import_sheet,
    kind=pick("Which kind of sheet", completes(Import, "kind")),
    file=upload("A CSV, TSV, XLSX or ODS file"),
)
gm.add(
    "start",
    "Begin the campaign",
    progress.Start,
    round=number("To carry on a campaign begun on paper: the round about to be played", 1, LAST_ROUND),
)
gm.add("resolve", "Close the open step, using defaults for those who have not answered", progress.Resolve)
gm.add(
    "announce",
    "Post the round's results, and open the next round",
    announce,
    story=text("A line of story", progress.LONGEST_STORY),
    photo=upload("A photo of the battle"),
)
gm.add(
    "tell",
    "Write to factions in private, or to everyone",
    tell,
    faction=picks(WHOM, completes(telling.Tell, "faction")),
    text=text("Your message", telling.LONGEST_MESSAGE),
    photo=upload("A photo to go with it"),
)
gm.add(
    "adjust",
    "Add to a figure, or take from it",
    progress.Adjust,
    faction=picks(WHOM),
    figure=pick("Which figure"),
    amount=quantity("Added. With a minus sign, taken away", -LARGEST_ADJUSTMENT, LARGEST_ADJUSTMENT),
    reason=REASON,
)
gm.add("correct", "Correct what is not a figure: units, owners, whose turn it is", partial(Show, "corrections"))
gm.add(
    "undo",
    "Take back the last action, or go back to the start of a step or round",
    Undo,
    reason=REASON,
    to=pick("The step or round to go back to"),
)
gm.add(
    "pace",
    "Set how long each step stays open",
    clock.SetPace,
    schedule=picks(
        "off, 48h, every other Thu, monthly, or Orders Tue 20:00, Games Fri 23:00 Europe/London", longest=LONGEST_PACE
    ),
)
gm.add(
    "deadline",
    "Move the open step's deadline, either way",
    clock.MoveDeadline,
    when=pick("+1 day, -2h, in 3 days, Sat 8pm, or off"),
)
gm.add("pause", "Stop the clock", clock.Pause)
gm.add("resume", "Carry on after a pause", clock.Unpause)
gm.add("remind", "Remind those who still owe an answer", clock.Remind)
gm.add(
    "answer",
    "Enter an answer for a player. This is announced",
    emergencies.AnswerFor,
    faction=pick("For whom"),
    reason=REASON.required(),
)
gm.add(
    "look",
    "In an emergency, look at a sealed answer. This is announced",
    emergencies.Peek,
    faction=pick("Whose"),
    reason=REASON.required(),
)
gm.add("export", "Take a full copy, secrets included. Before the end, this is announced", lifecycle.FullExport)
gm.add("restore", "Bring a full export back to life in this channel", restore, file=upload("The file from /gm export"))
gm.add("move", "Bring your campaign to this channel", move)
gm.add("end", "End the campaign now, on the standings. A server admin can too", progress.End)
gm.add("delete", "Delete the campaign for good", lifecycle.Delete)

roster.add(
    "seat",
    "Put somebody in a faction, or found one for them",
    seat,
    user=person("Who"),
    faction=pick("An existing faction, or a new name", completes(joining.Seat, "faction")),
)
roster.add(
    "found", "As an umpire, found a faction that has no player", joining.Found, faction=text("Its name", LONGEST_NAME)
)
roster.add("remove", "Remove somebody from their faction", remove, user=person("Who"))
roster.add(
    "channel",
    "Name a channel or thread as a side's own, so that commands work there",
    channels.SetSideChannel,
    side=pick("Which side, team or faction"),
    place=text("The channel or thread: type # and pick it, paste its link, or type none", channels.LONGEST_LINK),
)
roster.add("retire", "Take a faction out of the campaign", people.Retire, faction=pick("Which"))
roster.add(
    "coordinator",
    "Add, replace or remove a coordinator. A server admin can too",
    appoint,
    user=person("Who"),
    change=choice("Add them, let them replace all the others, or remove them", ["add", "replace", "remove"]),
)
