"""Busy scenes, for tests and the benchmark."""

import math
from random import Random

from engine.colours import COLOURS
from engine.maps.gazetteer import place_names
from engine.maps.graph import linked
from engine.maps.hexes import generate
from engine.maps.scene import Army, Move, Owner, Scene, Site

SIDES = ("Crimson Host", "Azure League", "Verdant Pact", "Sun Legion", "Night Court", "Ember Clans", "Old Guard")


def war_on(graph, sides=2, armies=22, homes=None, seed=0):
    """Return a campaign in mid-course, in which every army has just moved."""
    random = Random(seed)
    places = graph.places
    homes = homes or random.sample(places, sides)
    steps = [graph.distances(home) for home in homes]
    nearest = {place: min((found.get(place, 99), side) for side, found in enumerate(steps)) for place in places}
    reach = sorted(distance for distance, _ in nearest.values())[len(places) * 2 // 3]
    holder = {place: side if distance <= reach else None for place, (distance, side) in nearest.items()}
    marks = {place: [] for place in places}
    forces, moves = [], []
    for number in range(armies):
        side, kind = number % sides, random.choice(["infantry", "mechanized", "airborne"])
        path = [random.choice([place for place in places if holder[place] == side])]
        for _ in range(1 if kind == "infantry" else random.choice([1, 2])):
            onward = [near for near in graph.neighbours[path[-1]] if near not in path]
            path += random.sample(onward, min(len(onward), 1))
        forces.append(Army(path[-1], side, f"{'RBGYPONWK'[side]}{number // sides + 1}", kind, number % 11 == 5))
        moves.append(Move(path, side, pending=number % 7 == 3))
        if any(army.place == path[-1] and army.owner != side for army in forces):
            marks[path[-1]].append("battle")
    for place in random.sample(places, len(places) // 9):
        marks[place].append(random.choice(["works", "works", "landing zone", "large landing zone"]))
    kinds = {place: random.choice(["city", "factory"]) for place in random.sample(places, len(places) // 5)}
    kinds |= dict.fromkeys(homes, "base")
    sites = {place: Site(holder[place], kinds.get(place), marks[place]) for place in places}
    names = [*SIDES, "Pale Riders", "Iron Hand"]
    owners = {side: Owner(names[side], list(COLOURS)[side]) for side in range(sides)}
    return Scene(graph, "Week 4", owners, sites, forces, moves)


def hex_war(size, sides=2, armies=22, seed=0):
    world = generate(size, sides, seed)
    return war_on(world.graph, sides, armies, world.homes, seed)


def countryside(size, seed=0, coordinates=True):
    """Return a map such as a club might draw: uneven places, each linked to those that nothing stands between."""
    random, side = Random(seed), math.ceil(math.sqrt(size * 1.3))
    spots = [complex(i % side + random.uniform(0, 0.8), i // side + random.uniform(0, 0.8)) for i in range(size)]
    at = dict(zip(place_names(size, seed), spots, strict=True))
    links = {}
    for place, spot in at.items():
        near = [other for other in at if other != place and abs(at[other] - spot) < 2]
        links[place] = [
            other
            for other in near
            if all(abs(2 * at[c] - spot - at[other]) > 0.85 * abs(spot - at[other]) for c in near if c != other)
            and abs(at[other] - spot) < 1.6
        ]
    return linked(links, {place: (100 * p.real, 100 * p.imag) for place, p in at.items()} if coordinates else {})
