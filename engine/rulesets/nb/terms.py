"""The words of NB's campaign and of BrikWars, for /help term."""

TERMS = {
    "Angry Inch": "The short lunge that a minifig can make in close combat: one inch. Loot that near to it is claimed.",
    "Bennies": "A Benny is a token that you spend for a bonus die. Here you keep them between battles, and can "
    "also bid them on an Escapade or buy extra Loot with them.",
    "Budget": 'The most U" that each army in this battle may cost.',
    "Cataclysm": "A battle that ends in total destruction. Nobody wins, and Loot left on the battlefield is lost.",
    "Cover": "How well a structure hides a minifig. A low wall has cover 1, and a log cabin 3.",
    "Escapade": "A battle for Loot, among those who bid Bennies on it. Nobody can lose land in one.",
    "Fortification": "How built up a battlefield is. For each structure, multiply its cover by its structure level, "
    "and add them up. Each level puts 1 Loot on the battlefield.",
    "Hero": "Your best kind of minifig. A dead one can be revived for 1 Loot.",
    "Home base": "Your first territory. An Invasion is fought there.",
    "Host": "Whoever builds the battlefield: the defender, or an Escapade's top bidder.",
    "Invasion": "An attack on a rival's home base. If they lose, the winner takes all their land. "
    'If they hold, they earn U".',
    "Loot": 'Treasure that is placed on the battlefield. What you bring home buys upgrades, or becomes U".',
    "MOC": "My Own Creation: a vehicle, creature or other model that you built.",
    "Muster": "The step in which the battlefield is built and the armies are bought.",
    "Offence": "The turn to attack, and the battle that comes of it. Its winner gains a new territory, "
    "and nobody loses one.",
    "Offensive Player": "Whoever has the offence, usually the last winner. If no Invasion or Escapade comes about, "
    "they attack or hand the offence over.",
    "Ordinary unit": "Any unit that is not from your Reserve. It is bought for one battle.",
    "Reserve": "The Heroes, Specialists and MOCs that you keep between battles. You pay for them whenever they fight.",
    "Size Limit": "The largest Size, in inches, of an ordinary unit in your army. It equals your territories, "
    "and is at least 1.",
    "Specialist": "A minifig with a specialty, such as Medic. For 1 Loot, an ordinary survivor becomes one.",
    "Spoils": "The step after a battle, in which Loot is spent.",
    "Structure level": "How strong a structure is. A log cabin has level 1, and a rock wall 2.",
    "Tally": "Your count after a battle: survivors, Bennies, Loot, and what became of your Reserve units.",
    "Treasury": 'The U" that you have left. It has to last the whole campaign.',
    'U" (Unit Inches)': 'The money of BrikWars. A minifig costs 1 U", and a model about 1 for each inch of its Size.',
    "Underdog": "A defender whose army cost less than the attacker's. They get a Benny for each U\" of the difference.",
    "WISG": "What I Say Goes. To settle an argument, each rolls a die, and the highest has their way.",
}
