"""/nb: NB's Campaign System."""

from functools import partial

from bot.campaigns.replies import Show
from bot.ui.options import choice, completes, flag, number, pick, picks, text
from bot.ui.slash import SlashGroup
from engine.fields import LONGEST_THROW
from engine.rulesets.nb import commands as rules
from engine.rulesets.nb import fortification, tallies, trades
from engine.rulesets.nb.reserve import DEAREST_UNIT, LARGEST_MOC
from engine.rulesets.nb.settings import LARGEST_BUDGET

COST = number('U" to field it, if not the usual', 1, DEAREST_UNIT)
INCHES = number("Inches, at 1 Loot each", 1, LARGEST_MOC)
PARTNERS = completes(rules.OfferTrade, "partner")

nb = SlashGroup("nb", "Play NB's Campaign System")
upgrade = SlashGroup("upgrade", "Spend Loot, in the Spoils", nb)
reserve = SlashGroup("reserve", "Heroes, Specialists and MOCs", nb)
trade = SlashGroup("trade", 'Trade U", Bennies, Loot or territory', nb)
setup = nb.setup

nb.add(
    "invade",
    "Secretly declare an Invasion of a rival's home base",
    rules.Invade,
    target=pick("Whom to invade"),
    budget=number('The U" budget, if you want to set it', 1, LARGEST_BUDGET),
)
nb.add(
    "bid",
    "Secretly bid Bennies on an Escapade",
    rules.Bid,
    bennies=number("How many. They are spent even if you lose", 1),
)
nb.add("pass", "Declare nothing, stay out of the battle, or convert your Loot", rules.Pass)
nb.add("attack", "As the Offensive Player, attack a rival", rules.Attack, target=pick("Whom to attack"))
nb.add(
    "handover",
    "As the Offensive Player, make a rival attack instead",
    rules.Handover,
    to=pick("Who receives the offence"),
)
nb.add(
    "battlefield",
    "As the host, set the budget and the Fortification level",
    rules.Battlefield,
    budget=number('The U" budget for each army', 1, LARGEST_BUDGET),
    fortification=text("A number, or structures such as 3x1, 1x2", fortification.LONGEST_LIST),
)
nb.add(
    "army",
    "Field an army in this round's battle",
    partial(rules.FieldArmy, fills_up=False),
    cost=number('U" of ordinary units', 0, LARGEST_BUDGET),
    largest=number("Size of your largest ordinary unit", 0),
    reserve=picks("Units from your Reserve, with commas between"),
    loot=number("Extra Loot to place, at 1 Benny each", 0),
)
nb.add(
    "result",
    "Report who won the battle",
    rules.Result,
    winner=pick("A faction, or cataclysm"),
    allies=picks("The winner's allies, with commas between"),
    settle=flag("As the coordinator, make this final"),
)
nb.add("agree", "Confirm the reported result", rules.Agree)
nb.add("dispute", "Dispute the reported result", rules.Dispute)
nb.add(
    "tally",
    "Count what you brought home. This also confirms another's report",
    partial(rules.Count, survivors=None),
    survivors=number("Surviving units, Reserve included", 0),
    bennies=number("Bennies left in hand, if that has changed", 0),
    loot=number("Loot that you claimed or, after a cataclysm, carried off", 0),
    casualties=picks("Reserve units dead, damaged or captured"),
    prizes=text("Ordinary enemy MOCs that you captured, such as Buggy 2", tallies.LONGEST_PRIZES),
)
nb.add("allow", "Allow an opponent's unusual Fortification or tally", rules.Allow)
nb.add("refuse", "Refuse an opponent's unusual Fortification or tally", rules.Refuse)
nb.add(
    "wisg",
    "Make a What I Say Goes roll for a disputed win or piece of Loot",
    partial(rules.Wisg, about="The win"),
    about=text("What is in dispute", 100),
    rivals=picks("Against whom, if not everyone"),
    dice=text("Dice from the table, yours first", LONGEST_THROW),
)

upgrade.add(
    "specialist",
    "Make Specialists of ordinary survivors",
    rules.Train,
    specialty=text("Such as Medic"),
    number=number("How many, at 1 Loot each", 1),
    cost=COST,
)
upgrade.add(
    "sidegrade",
    "Give a surviving Specialist a new specialty",
    rules.Retrain,
    unit=pick("Which Specialist"),
    specialty=text("The new specialty"),
    cost=COST,
)
upgrade.add(
    "hero",
    "Make a Hero of a surviving Specialist",
    rules.Promote,
    unit=pick("Which Specialist"),
    name=text("The Hero's name"),
    cost=COST,
)
upgrade.add("revive", "Revive a dead Hero", rules.Revive, unit=pick("Which Hero"))
upgrade.add("repair", "Repair a MOC", rules.Repair, unit=pick("Which MOC"), inches=INCHES)
upgrade.add("enlarge", "Make a MOC larger", rules.Enlarge, unit=pick("Which MOC"), inches=INCHES, cost=COST)

reserve.add("show", "See every faction's Reserve", partial(Show, "board"))
reserve.add(
    "hero",
    "Before the start, name your Hero",
    partial(rules.NameHero, name=""),
    name=text("The Hero's name"),
    cost=COST,
)
reserve.add(
    "add",
    "Before the start, ask to add a Specialist or a MOC",
    rules.AddUnit,
    kind=choice("Which kind", ["Specialist", "MOC"]),
    name=text("Its name or specialty"),
    cost=COST,
    size=number("A MOC's size, in inches", 1, LARGEST_MOC),
)
reserve.add("remove", "Before the start, remove a unit", rules.RemoveUnit, unit=pick("Which unit"))
reserve.add("agree", "Before the start, agree to the other factions' starting units", rules.AgreeToUnits)

trade.add(
    "offer",
    "Offer a trade",
    rules.OfferTrade,
    partner=pick("With whom"),
    give=text("Such as 5 U, 1 territory", trades.LONGEST_GOODS),
    want=text("Such as 2 Bennies", trades.LONGEST_GOODS),
)
trade.add("accept", "Accept an offer", rules.AcceptTrade, partner=pick("Whose, if you have several", PARTNERS))
trade.add(
    "cancel",
    "Decline an offer, or withdraw yours",
    rules.CancelTrade,
    partner=pick("The other party, if you have several", PARTNERS),
)
