"""`warroom verify`: check an export's dice."""

from pathlib import Path

from bot.campaigns.export import verify
from engine.refusal import Refusal
from engine.wording import count


def run(export: Path) -> int:
    try:
        verdict, seeds = verify(export.read_bytes())
    except OSError as error:
        raise Refusal(f"Cannot read {export}: {error.strerror}.") from error
    for seed in seeds:
        print(f"Seed {seed.number} was sealed as {seed.seal}" + ("" if seed.seed else " (not yet revealed)"))
    print(
        f"{count(verdict.checked, 'roll')} checked, {verdict.from_table} entered from the table, "
        f"{verdict.still_sealed} under a seed not yet revealed."
    )
    for fault in verdict.faults:
        print(f"FAILED: {fault}")
    if not verdict.faults:
        print("All is in order, provided that those seals are the ones posted in the channel.")
    return int(bool(verdict.faults))
