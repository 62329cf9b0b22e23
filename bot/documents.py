"""A file that goes with a faction's orders. It is told by what it holds, never by its name."""

from engine.refusal import OutOfRange, Refusal

LARGEST = 2**20
"""Of a PDF or a text. Ten of them still fit in one message."""
WRONG_KIND = "That file is of the wrong kind. Send a picture, a PDF, or plain text in UTF-8."


def kind_of(content: bytes) -> str | None:
    """Return the suffix of a PDF or a text, or None for anything else."""
    kind = "pdf" if content.startswith(b"%PDF-") else "txt" if _is_text(content[: LARGEST + 1]) else None
    if not content:
        raise Refusal("That file is empty.")
    if kind and len(content) > LARGEST:
        raise OutOfRange(f"A PDF or a text can have {LARGEST // 2**20} MB at most, and that one has more.")
    return kind


def _is_text(start: bytes) -> bool:
    # The last character may have been cut in two.
    return b"\0" not in start and "\ufffd" not in start.decode(errors="replace")[: -1 if len(start) > LARGEST else None]
