"""Drawing a map, from its scene to the finished file. The peer needs `uv sync --dev --group benchmark`."""

import diplomacy
import resvg_py

from benchmarks.timing import medians, show
from bot.pictures.map import draw, layout, regions, strokes
from tests.maps.scenes import countryside, hex_war, war_on


def drawer(scene, first=True):
    def case():
        # Only a map's first drawing works out its shapes.
        for work in (layout._lay_out, regions._carved, strokes._traced) if first else ():
            work.cache_clear()
        draw(scene, None)

    return case


async def run(folder):
    svg = diplomacy.Game().render()
    took = await medians(
        {
            "peer": lambda: resvg_py.svg_to_bytes(svg_string=svg, width=1600),
            "hexes": drawer(hex_war(75, armies=22)),
            "more hexes": drawer(hex_war(750, armies=220)),
            "links": drawer(war_on(countryside(75, coordinates=False), armies=22)),
            "links again": drawer(war_on(countryside(75, coordinates=False), armies=22), first=False),
            "more links": drawer(war_on(countryside(750, coordinates=False), armies=220)),
        },
        rounds=3,
        each=5,
    )
    peer, hexes, links = took["peer"], took["hexes"], took["links"]
    return [
        show("peer: diplomacy's map through resvg, 1,600 pixels", peer, peer, "peer"),
        show("map: 75 hexes and 22 armies, 1,600 pixels", hexes, peer, "peer", target=0.25),
        show("map: 750 hexes and 220 armies", took["more hexes"], hexes, "75", target=12),
        show("map: 75 places laid out from their neighbours", links, peer, "peer"),
        show("map: the same, drawn again", took["links again"], peer, "peer"),
        show("map: 750 places laid out from their neighbours", took["more links"], links, "75", target=12),
    ]
