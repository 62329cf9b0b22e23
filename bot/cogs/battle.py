"""/battle: getting a battle fought, in any rule set."""

from functools import partial

from bot.campaigns.commands.battles import Forfeit, Void
from bot.campaigns.commands.dates import AcceptDate, Postpone, ProposeDate, SetClubNight, SetEvents
from bot.campaigns.replies import Show
from bot.times.moments import LONGEST_TIME
from bot.ui.options import REASON, flag, pick, text
from bot.ui.slash import SlashGroup

WHICH = pick("Which battle, if there are several")

battle = SlashGroup("battle", "Arrange a battle, or call it off")
setup = battle.setup

battle.add(
    "date",
    "Propose a date for your battle",
    ProposeDate,
    when=text("Such as Sat 2pm, or 15 Jan 19:30 Europe/London", LONGEST_TIME),
    battle=WHICH,
)
battle.add("accept", "Accept the proposed date", AcceptDate, battle=WHICH)
battle.add("postpone", "Drop the agreed date, and restart the clock", Postpone, battle=WHICH)
battle.add("calendar", "Get the agreed dates as a calendar file", partial(Show, "calendar"))
battle.add(
    "night",
    "As the coordinator, set one date for all the open battles",
    SetClubNight,
    when=text("Such as Thu 7pm, or 15 Jan 19:30 Europe/London", LONGEST_TIME),
)
battle.add(
    "events",
    "As the coordinator, show agreed dates as this server's events",
    partial(SetEvents, on=True),
    on=flag("False to stop, and remove them"),
)
battle.add(
    "report",
    "As a team-mate or the coordinator, report for somebody absent",
    partial(Show, "absentees"),
    faction=pick("For whom"),
)
battle.add("forfeit", "Give the battle up", Forfeit, faction=pick("For the coordinator: who forfeits"), battle=WHICH)
battle.add("void", "As the coordinator, call a battle off and refund it", Void, reason=REASON, battle=WHICH)
