"""NB's rules in brief, for /campaign rules."""

from engine.reports import Section
from engine.rulesets.nb.claims import USUAL_BENNIES_GAINED, USUAL_FORTIFICATION
from engine.rulesets.nb.state import BATTLE, DECLARATION, MUSTER, OFFENCE, SPOILS

STEPS = {
    DECLARATION: "An Invasion can take all a rival's land, but a failed one pays them well. Passing is safe.",
    OFFENCE: 'Land you own is not at stake. Short of U"? Hand the offence over, and a rival must attack.',
    MUSTER: "What you field is spent for good, and the treasury has to last the campaign.",
    BATTLE: "After the game, one of you reports the winner, and each counts survivors and Loot.",
    SPOILS: 'Loot turns survivors into Specialists for your Reserve, or becomes U".',
}

SUMMARY = (
    Section(
        "1 · Declaration",
        [
            "Everyone secretly invades, bids Bennies on an Escapade, or passes.",
            "Of several invaders, the one who last held the offence goes, and all bids lapse.",
            "Otherwise every bid is spent. With two bidders or more, the highest hosts an Escapade, "
            "if the bid is at least their own territories. The Offensive Player cannot bid.",
        ],
    ),
    Section(
        "2 · Offence",
        ['If neither came about, the Offensive Player attacks, for 1 U" per territory owned, or makes a rival do it.'],
    ),
    Section(
        "3 · Muster",
        [
            "The host sets the budget and builds the battlefield, with 1 Loot per Fortification level.",
            'Others may join an Offence or Invasion, each adding 1 Loot. Joining an Invasion costs 1 U" per territory.',
            "Armies are paid for in full. Your Size Limit is your territories, except for MOCs from your Reserve.",
            'A Benny buys an extra Loot. A defender gets a Benny for each U" by which the attacker outspends them.',
        ],
    ),
    Section(
        "4 · Battle",
        [
            "Play BrikWars. Loot is yours if you carry it off, or have a minifig within an inch of it (an Angry Inch).",
            "One of you reports the winner, and each tallies. A What I Say Goes (WISG) roll settles any argument.",
        ],
    ),
    Section(
        "5 · Spoils",
        [
            'The winner takes the offence, unclaimed Loot and 1 U" per participant. '
            "Whoever has the fewest survivors takes 1 Benny per participant.",
            "An Offence wins a new territory. A lost Invasion gives the winner all of the defender's. "
            "A defender who holds earns what the Muster cost, and no Escapade follows.",
            '1 Loot trains a Specialist, makes or revives a Hero, or mends an inch of MOC. The rest becomes U".',
        ],
    ),
    Section(
        "Also",
        [
            "Allies share a win. After a cataclysm nobody wins, Loot not carried off is lost, "
            "and the host has the offence.",
            'U" and Bennies can be traded at any time, territory during the Declaration, and Loot during the Spoils.',
            "At the end, most territories wins, then most units in the Reserve.",
        ],
    ),
    Section(
        "Our house rules",
        [
            "Invasions and bids share one sealed window. Ties go to a roll of the dice. "
            'An army costs at least 1 U", and one left unopposed wins, but takes no Loot. '
            "An eliminated faction plays on without land.",
            f"An opponent or the coordinator must allow Fortification above {USUAL_FORTIFICATION}, a gain of more than "
            f'{USUAL_BENNIES_GAINED} Bennies, more survivors than U", or the capture of an ordinary MOC.',
            "A starting unit costs less than usual only if everyone agrees. Whoever fields Reserve units must tally.",
        ],
    ),
)
