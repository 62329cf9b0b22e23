"""The thirteen skills, as the rules print them."""

ARTILLERY = "ARTILLERY"
BLACK_MARKET = "BLACK MARKET"
COMMUNICATIONS = "COMMUNICATIONS"
DEFENSE = "DEFENSE"
DEMOLITION = "DEMOLITION"
ENGINEER = "ENGINEER"
FORAGING = "FORAGING"
LOOTING = "LOOTING"
MEDICAL = "MEDICAL"
RECONNAISSANCE = "RECONNAISSANCE"
RECRUITING = "RECRUITING"
SUPPLY = "SUPPLY"
TRAINER = "TRAINER"

TOP_LEVEL = 3
LEVELS_PER_RANK = 3

# A star marks a level that does nothing for a vassal.
EFFECTS = {
    ARTILLERY: ("mortars", "howitzers", "rocket artillery"),
    BLACK_MARKET: ("units priced up to 200", "units priced up to 400", "units at any price"),
    COMMUNICATIONS: ("one drone (UAV)", "two drones", "two airstrikes a battle"),
    DEFENSE: ("wire", "surface mines", "buried mines"),
    DEMOLITION: (
        "250 lb vehicle bombs (VBIEDs), one in all",
        "500 lb VBIEDs, three in all",
        "1000 lb VBIEDs, five in all",
    ),
    ENGINEER: (
        "bunkers and gun pits",
        "trenches",
        "anti-tank ditches, mine plows, obstacle removal and a BREM-1 recovery vehicle",
    ),
    FORAGING: ("Basic Income +25", "Basic Income +50", "Basic Income +75"),
    LOOTING: ("objective income +15%", "objective income +25%", "objective income +35%"),
    MEDICAL: (
        "a sergeant's team with a medic (PSG) for non-militia infantry",
        "medic vehicles",
        "elite medics in medic vehicles",
    ),
    RECONNAISSANCE: ("deploy within 750 m*", "deploy within 1,000 m*", "learn where every HQ is*"),
    RECRUITING: ("a free squad per objective*", "infantry trucks", "three more trucks of each type"),
    SUPPLY: (
        "grenade launchers for IFV infantry",
        "grenade launchers for APC infantry",
        "grenade launchers for truck infantry, and 15% corruption",
    ),
    TRAINER: ("Conscript militia", "Regular non-militia infantry", "Elite non-militia infantry"),
}

# Each of these is read by level, from 0 to 3.
PRICE_CAP = (100, 200, 400, float("inf"))
UAV_LIMIT = (0, 1, 2, 2)
AIRSTRIKES = (0, 0, 0, 2)
VBIED_LIMIT = (0, 1, 3, 5)
EXTRA_TRUCKS = (0, 0, 0, 3)
FORAGED = (0, 25, 50, 75)
LOOTING_PER_CENT = (0, 15, 25, 35)
DEPLOYMENT_METRES = (500, 750, 1000, 1000)
MOST_CORRUPTION = (100, 100, 100, 15)
