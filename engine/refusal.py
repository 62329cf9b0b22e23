"""Saying no."""


class Refusal(Exception):
    """A private answer that says what is wrong and what would work. Whatever was changed before it is discarded.

    A refusal of one of the common kinds below is raised as that kind. Any other is raised as it is.
    """


class WrongStep(Refusal):
    """It is too early or too late for that."""


class NotAllowed(Refusal):
    """That is for somebody else to do."""


class NotFound(Refusal):
    """A name fits nothing."""


class Ambiguous(Refusal):
    """More than one thing could be meant."""


class Unreadable(Refusal):
    """A text is not what was asked for, such as a number, dice or a time."""


class OutOfRange(Refusal):
    """A number, a length or a count is beyond its limit."""


class CannotAfford(Refusal):
    """That takes more than its sender has."""


def require_within(value: int, low: int, high: int, what: str) -> None:
    """Refuse a number outside its range."""
    if not low <= value <= high:
        raise OutOfRange(f"{what} must be from {low} to {high}, not {value}.")
