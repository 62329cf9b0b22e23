"""The words of Frontline, for /help term."""

TERMS = {
    "Airborne": "An army that mostly flies or drops in. It moves 3 territories, over enemies, and can clear an LZ.",
    "Base": "Where a side starts, and raises new armies. A side that holds every base wins at once.",
    "Bonus": "An advantage for one battle. Defender and attacker each choose one in secret.",
    "Briefing": "What you need at the table: the size of the game, the roles, weather, works and bonuses.",
    "Cut off": "Said of an army with no supply line through friendly or neutral land. Each week its vehicles and "
    "heavy weapons are likelier to fail, and in the eighth it is destroyed.",
    "Dig in": "An order to stay and build works, which remain for whoever holds the territory.",
    "Hold": "An order to stay where you are. An army that stays is the defender, if attacked.",
    "Infantry": "An army that mostly walks. It moves 1 territory.",
    "Like for like": "Reinforcements must first replace lost units with others of the same slot.",
    "LZ (landing zone)": "A clearing made by an airborne army. It brings in 500 points of reinforcements a week, "
    "or 1000 once expanded, and lifts the effects of being cut off.",
    "Mechanized": "An army that mostly rides. It moves 2 territories.",
    "Meeting engagement": "A battle into which every side moved. It has no defender and no bonuses.",
    "Pinned": "Said of an army whose battle is still to be fought. It takes no orders until then.",
    "Reinforce": "An order to stay and take on units, which are paid for from the reserve.",
    "Reserve": "Your side's store of points for new units. Its cities, factories and bases add to it each week.",
    "Roster": "The list of an army's units. Only its side can see it.",
    "Slot": "A unit's place in the army list: HQ, Elites, Troops, Fast Attack or Heavy Support.",
    "Strongpoint": "A city, factory or base. The side with most at the end wins.",
    "Works": "Obstacles and bunkers that were dug in a territory. Its holder places them on the table.",
    "⚔️ Battle": "A battle, or an enemy army that you would have to fight.",
}
