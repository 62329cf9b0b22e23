"""Files that hold secrets."""

import logging
from pathlib import Path


def keep_private(path: Path) -> None:
    """Take away everybody's access to a file but its owner's, or warn that this user cannot."""
    if path.is_file() and (mode := path.stat().st_mode) & 0o077:
        try:
            path.chmod(mode & 0o700)
        except OSError as error:
            logging.getLogger("warroom").warning("Others can read %s, and it stays so: %s.", path, error.strerror)
