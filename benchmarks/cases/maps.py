"""Drawing a map, against the `diplomacy` package's map rendered through resvg."""

from importlib.util import find_spec

from benchmarks.tables import Row
from benchmarks.timing import medians
from bot.pictures.map import draw, layout, regions, strokes
from tests.maps.scenes import hex_war

WORK, UNIT, TARGET = "A 1,600-pixel map", "× the peer", 0.25


def draw_afresh(scene):
    """Only a map's first drawing works out its shapes."""
    for work in (layout._lay_out, regions._carved, strokes._traced):
        work.cache_clear()
    draw(scene, None)


def peer():
    import diplomacy
    import resvg_py

    svg = diplomacy.Game().render()
    return lambda: resvg_py.svg_to_bytes(svg_string=svg, width=1600)


async def run(bench):
    scene = hex_war(75, armies=22)
    cases = {"map": lambda: draw_afresh(scene)} | ({"peer": peer()} if find_spec("diplomacy") else {})
    took = await medians(cases, rounds=bench.size(3, 1), each=bench.size(3, 1))
    note = f"{took['map'] * 1000:.0f} ms for 75 hexes and 22 armies"
    if "peer" in took:
        yield Row(WORK, took["map"] / took["peer"], UNIT, TARGET, note)
    else:
        yield Row(WORK, None, UNIT, TARGET, f"{note}. The peer needs `--group benchmark`")
