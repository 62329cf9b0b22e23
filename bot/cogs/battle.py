"""/battle: getting a battle fought, in any rule set."""

from bot.campaigns.commands.battles import AcceptDate, Forfeit, Postpone, ProposeDate, Void
from bot.times.moments import LONGEST_TIME
from bot.ui.options import REASON, pick, text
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
battle.add("forfeit", "Give the battle up", Forfeit, faction=pick("For the coordinator: who forfeits"), battle=WHICH)
battle.add("void", "As the coordinator, call a battle off and refund it", Void, reason=REASON, battle=WHICH)
