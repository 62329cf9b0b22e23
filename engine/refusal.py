"""Saying no."""


class Refusal(Exception):
    """A private answer that says what is wrong and what would work. Whatever was changed before it is discarded."""


def require_within(value: int, low: int, high: int, what: str) -> None:
    """Refuse a number outside its range."""
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low} to {high}, not {value}.")
