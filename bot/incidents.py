"""Faults, logged without what anybody typed."""

import logging
import secrets
import traceback

log = logging.getLogger("warroom")


def log_incident(error: BaseException) -> str:
    """Log where a fault arose, and return its id. An exception's message may quote a secret, so it is left out."""
    incident = secrets.token_hex(4)
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("Incident %s: %s\n%s", incident, type(error).__name__, frames)
    return incident
