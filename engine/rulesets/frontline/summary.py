"""Frontline's rules in brief, for /campaign rules."""

from engine.reports import Section
from engine.rulesets.frontline.state import ACTION, PLANNING

STEPS = {
    PLANNING: "Move onto cities and factories, which fill your reserve and win the war, or onto an enemy to attack.",
    ACTION: "Fight at the table with the briefing to hand. Then agree on the result, and enter your losses.",
}

SUMMARY = (
    Section(
        "1 · Planning",
        [
            "Any weather is rolled, and cities and factories pay points into their side's reserve.",
            "Each army gets one secret order, which team-mates can see. Infantry moves 1 territory, "
            "mechanized 2 and airborne 3, if the weather allows.",
            'Dig In leaves two lengths of d6×2" of obstacles, and d3 bunkers, for good.',
            "Reinforce spends the reserve: first like for like on lost units, then on any slot.",
            "Airborne armies can clear an LZ, then expand it. It brings in 500, then 1000 points a week.",
        ],
    ),
    Section(
        "2 · Action",
        [
            "Enemies in one territory fight. If both moved, it is a meeting engagement, played by the rulebook.",
            "A defender sets up first, goes first, and takes 500 extra points or a Preliminary Bombardment. "
            "An attacker takes an Airstrike or a Recon Move.",
            "One side reports the result, the other agrees, and each enters its losses.",
        ],
    ),
    Section(
        "3 · Results",
        [
            "An army with no line to a friendly territory is cut off. Each week its vehicles and heavy weapons "
            "(S5 and above) are likelier to fail, and in the eighth it is destroyed. An LZ lifts all that.",
        ],
    ),
    Section(
        "Our house rules",
        [
            "All armies move together. Ground armies take the land that they cross, and stop on meeting an enemy. "
            "Airborne ones fly over, and take only where they land, unless the weather makes them move as infantry.",
            "The winner holds the field. Losers fall back whence they came or to friendly land, failing that to "
            "neutral land, or are destroyed. In a draw, all who moved in fall back.",
            "An unplayed battle waits one week, and pins its armies. Only the coordinator can leave it longer.",
            "A commander with no army may raise one from the reserve, at a base.",
            "The war ends after its weeks, or when one side wins it by holding every base. "
            "Otherwise most strongpoints (cities, factories and bases) wins, then most territories.",
        ],
    ),
)
