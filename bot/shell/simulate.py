"""`warroom simulate`: whole campaigns, played with random answers."""

import json
import sys
import traceback
from collections import Counter

from tqdm import tqdm

from engine.audiences import EVERYONE
from engine.dice import Dice
from engine.effects import Effects
from engine.names import find
from engine.refusal import require_within
from engine.reports import as_text
from engine.roster import FEWEST_FACTIONS
from engine.rulesets import rule_sets
from engine.selfplay import SelfPlay


def run(ruleset: str, games: int, seed: int, factions: int | None, json: bool) -> int:
    rules = find(ruleset, rule_sets(), "rule set")
    require_within(games, 1, 10_000_000, "--games")
    if factions is not None:
        game = rules.state()
        rules.prepare(game, Effects(game, Dice("", 0, {})))
        require_within(factions, FEWEST_FACTIONS, rules.most_factions(game), "--factions")
    played: Counter[str] = Counter()
    finished = rounds = 0
    for game_seed in tqdm(range(seed, seed + games), unit="game", disable=True if games == 1 else None):
        play = SelfPlay(rules, game_seed, factions)
        try:
            _play(play, narrate=games == 1 and not json)
            finished += 1
        except BrokenPipeError:
            raise
        except Exception:
            print(f"Seed {game_seed} failed:\n{traceback.format_exc()}", file=sys.stderr)
        played += play.played
        rounds += play.game.round
    summary = {"games": games, "finished": finished, "commands": played.total(), "rounds": rounds}
    print(_as_json(summary, played) if json else _as_text(summary, played))
    return int(finished < games)


def _play(play: SelfPlay, narrate: bool) -> None:
    for effects in play.moves():
        if narrate:
            for note in effects.notes:
                print(f"· {note}")
            for report in effects.reports:
                if report.audience == EVERYONE:
                    print(f"\n{as_text(report)}\n")


def _as_json(summary: dict[str, int], played: Counter[str]) -> str:
    return json.dumps({**summary, "by_command": dict(played.most_common())})


def _as_text(summary: dict[str, int], played: Counter[str]) -> str:
    total = "{finished} of {games} finished with balanced books, in {rounds} rounds and {commands} commands."
    kinds = [f"{number:>9,}  {name}" for name, number in played.most_common()] if summary["games"] > 1 else []
    return "\n".join([*kinds, total.format(**summary)])
