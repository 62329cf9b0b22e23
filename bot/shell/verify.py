"""`warroom verify`: check an export's dice."""

from pathlib import Path

from bot.campaigns.exports.export import verify
from engine.dice import proof
from engine.refusal import Refusal
from engine.wording import count


def run(export: Path) -> int:
    try:
        verdict, seeds = verify(export.read_bytes())
    except OSError as error:
        raise Refusal(f"Cannot read {export}: {error.strerror}.") from error
    for seed in seeds:
        print(f"{seed.title} has the proof {proof(seed.hash)}" + ("" if seed.seed else " (not yet revealed)"))
    print(
        f"{count(verdict.checked, 'roll')} checked, {len(verdict.from_table)} entered from the table, "
        f"{len(verdict.unrevealed)} under a seed not yet revealed."
    )
    for why, rolls in (("from the table", verdict.from_table), ("seed not yet revealed", verdict.unrevealed)):
        for roll in rolls:
            print(f"Not checked ({why}): {roll.name} = {roll.value}")
    for fault in verdict.faults:
        print(f"FAILED: {fault}")
    if not verdict.faults:
        print("The checked rolls are in order, provided that those proofs are the ones posted in the channel.")
    return int(bool(verdict.faults))
