"""The commands that bring a campaign to the moment for which one of the manual's examples is meant.

Each is written as in the manual, after the name of whoever types it. Ann needs no name, and coordinates.
"""

from engine.rulesets import rule_sets

START, RESOLVE, ANNOUNCE = "/gm start", "/gm resolve", "/gm announce"
EXAMPLE = "{}"
PAGE_KEYS = {"CHANGELOG": "frontline", "umpire": "umpired"}


def campaign(key, *lines, players=("Ann", "Bob")):
    return [f"/gm create {key} A campaign", *(f"{name} /campaign join {name}" for name in players), *lines]


def from_template(kind, *lines):
    return campaign("club", f"/gm import kind:{kind}", "/gm set umpire on", START, *lines, players=("Bob", "Cat"))


NB = campaign("nb", "/gm set first_offensive Ann", START)
NB_FOUGHT = [*NB, RESOLVE, "/nb attack Bob", "Bob /nb battlefield fortification:0"]
NB_FOUGHT += ["/nb army cost:10", "Bob /nb army cost:10", "/nb result Ann"]

FRONTLINE = campaign("frontline", "/gm set weather off", START)
FRONTLINE_BATTLE = [*FRONTLINE, "/frontline move to:Glass Plain", "Bob /frontline move to:Salt Marsh"]
FRONTLINE_BATTLE += [ANNOUNCE, "/frontline move to:Salt Marsh", RESOLVE]

BATTLEFIELDS = campaign("battlefields", "/gm set starting_glory 20", START)
BATTLEFIELDS_ASSAULT = [
    *BATTLEFIELDS,
    "/battlefields recruit name:Spearman number:6",
    "/battlefields recruit name:Catapult",
    "Bob /battlefields recruit name:Guard number:4",
    "Bob /battlefields introduce name:Mill facility:Sawmill",
    RESOLVE,
    "/battlefields assault Mill",
]
BATTLEFIELDS_FOUGHT = [*BATTLEFIELDS_ASSAULT, "Bob /battlefields deploy units:Guard"]
BATTLEFIELDS_FOUGHT += ["/battlefields deploy units:Spearman", "/battlefields result winner:Ann"]

NUMBERS = campaign("numbers", "/gm import kind:locations", START, players=("Ann", "Bob", "Cat"))
NUMBERS_MARCH = [*NUMBERS, "/numbers allocate Mill 30", "Bob /numbers allocate Ford 20", RESOLVE, RESOLVE]
NUMBERS_MARCH += ["/numbers order location:Mill order:move to:Ford points:25"]
NUMBERS_BATTLE = [*NUMBERS_MARCH, RESOLVE, "Bob /numbers react reaction:Confront to:Port"]

BRUSHWAR_FOUGHT = campaign("brushwar", START, "/brushwar buy units:2 T-55", "Bob /brushwar buy units:2 T-55")
BRUSHWAR_FOUGHT += ["/brushwar report objectives faction:Ann taken:Saltdon", "/brushwar report file full_hour:True"]
BRUSHWAR_COUNTED = [*BRUSHWAR_FOUGHT, "/brushwar losses units:none kills:30", "Bob /brushwar losses units:T-55"]

MOMENTS = {
    "/gm create": [EXAMPLE],
    "/gm practice": [EXAMPLE],
    "/template": [EXAMPLE],
    "/gm import kind:rulebook": campaign("club", EXAMPLE),
    "/gm set umpire": campaign("club", EXAMPLE, players=["Bob"]),
    "/faction away away:": [*NB, "/faction away round:next", EXAMPLE],
    "/privacy": [*NB, "Bob {}"],
    "/nb bid": [*NB, "/gm adjust Bob bennies 3 A gift", "Bob {}"],
    "/nb tally": [*NB_FOUGHT, "/nb tally survivors:5", EXAMPLE],
    "/club change": campaign("club", "/gm start round:3", "/club result Bob win", "Bob /club agree", EXAMPLE),
    "/club move": from_template("nodes", "/club rule changes:Bob: Warband to Saltings", "Bob {}"),
    "/club roll table:Survey": from_template("galaxy", EXAMPLE),
    "/club roll": campaign("umpired", START, EXAMPLE, players=("Bob", "Cat")),
    "frontline /battle forfeit": [*FRONTLINE_BATTLE, EXAMPLE],
    "/numbers order": [*NUMBERS_MARCH, EXAMPLE],
    "/numbers result": [*NUMBERS_BATTLE, "/numbers result destroyed:20 survivors:18", EXAMPLE],
    "numbers /battle forfeit": [*NUMBERS_BATTLE, EXAMPLE],
    "/brushwar losses": [*BRUSHWAR_FOUGHT, "/brushwar losses units:T-55 kills:2", EXAMPLE],
    "/brushwar title": [*BRUSHWAR_COUNTED, "/brushwar report figures factions:Ann", EXAMPLE],
    "/brushwar skill": [*BRUSHWAR_COUNTED, RESOLVE, EXAMPLE],
    "/battlefields deploy": [*BATTLEFIELDS_ASSAULT, EXAMPLE],
    "/battlefields result": [*BATTLEFIELDS_FOUGHT, EXAMPLE],
}
"""By the start of an example, with its page's name before that where pages differ."""


def script(page, example):
    """Return the lines to type, the example last. Most need only their page's rule set, and any lines above them."""
    name = page.path.stem
    key = name if name in rule_sets() else PAGE_KEYS.get(name, "club")
    is_early = example.startswith(("/gm set", "/gm import", "/gm start"))
    blocks = (block.splitlines() for block in page.blocks(""))
    above = next((lines[: lines.index(example)] for lines in blocks if example in lines), [])
    usual = campaign(key, *[START] * (not is_early), *above, EXAMPLE)
    fitting = (lines for start, lines in MOMENTS.items() if f"{name} {example}".startswith((start, f"{name} {start}")))
    return [line.replace(EXAMPLE, example) for line in next(fitting, usual)]
