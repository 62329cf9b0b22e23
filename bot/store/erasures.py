"""Who has been erased, and when, so that no backup can bring them back. It holds a hash of each id, and no name."""

import hashlib
import os
import re
from pathlib import Path


def mark_of(user: int) -> str:
    return hashlib.sha256(b"warroom erased %d" % user).hexdigest()


def note_erasure(file: Path, user: int, now: int) -> None:
    file.touch(mode=0o600)
    with file.open("a", encoding="ascii") as lines:
        # The break comes first, in case the last line was cut short.
        lines.write(f"\n{mark_of(user)} {now}")
        lines.flush()
        os.fsync(lines.fileno())


def erasures_in(file: Path) -> dict[str, int]:
    """Return when each marked account was last erased."""
    lines = re.findall(r"([0-9a-f]{64}) ([0-9]+)", file.read_text("ascii", "replace") if file.exists() else "")
    return dict(sorted((mark, int(at)) for mark, at in lines))
