"""Who may know what."""

from typing import NewType

from msgspec import Struct

Audience = NewType("Audience", str)

EVERYONE = Audience("everyone")
COORDINATORS = Audience("coordinator")
NO_ONE = Audience("nobody")
"""What is for this audience is known only to a viewer who may know everything."""


def only(*factions: int) -> Audience:
    """Return the audience of some factions' members."""
    return Audience(",".join(f"faction {faction}" for faction in factions))


def only_side(side: int) -> Audience:
    """Return the audience of every faction on one side."""
    return Audience(f"side {side}")


def together(*audiences: Audience) -> Audience:
    """Return the audience of all who are in any of some private ones."""
    return Audience(",".join(audiences))


def parts(audience: Audience) -> list[Audience]:
    """Return each faction, side or role that an audience is made of."""
    return [Audience(part) for part in audience.split(",")]


class Viewer(Struct, frozen=True):
    """Whoever is looking. Only an umpire learns secrets by rank; all secrets open when the campaign is over."""

    faction: int | None = None
    side: int | None = None
    coordinator: bool = False
    hindsight: bool = False
    umpire: bool = False

    @property
    def sees_all(self) -> bool:
        """Whether nothing is secret from this viewer."""
        return self.hindsight or self.umpire

    @property
    def audiences(self) -> list[Audience]:
        """The private audiences that name this viewer."""
        named = [COORDINATORS] if self.coordinator else []
        if self.faction is not None:
            named.append(only(self.faction))
        if self.side is not None:
            named.append(only_side(self.side))
        return named

    def is_addressed(self, audience: Audience) -> bool:
        """Tell whether a private audience names this viewer."""
        return not set(self.audiences).isdisjoint(parts(audience))

    def may_know(self, audience: Audience) -> bool:
        """Tell whether this viewer may see what was said to an audience."""
        return audience == EVERYONE or self.sees_all or self.is_addressed(audience)


PUBLIC = Viewer()
