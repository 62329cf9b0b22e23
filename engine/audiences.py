"""Who may know what."""

from typing import NewType

from msgspec import Struct

Audience = NewType("Audience", str)

EVERYONE = Audience("everyone")
COORDINATORS = Audience("coordinator")


def only(faction: int) -> Audience:
    """Return the audience of one faction's members."""
    return Audience(f"faction {faction}")


def only_side(side: int) -> Audience:
    """Return the audience of every faction on one side."""
    return Audience(f"side {side}")


class Viewer(Struct, frozen=True):
    """Whoever is looking. A coordinator learns no secret by rank; all secrets open when the campaign is over."""

    faction: int | None = None
    side: int | None = None
    coordinator: bool = False
    hindsight: bool = False

    def is_addressed(self, audience: Audience) -> bool:
        """Tell whether a private audience names this viewer."""
        return (
            (self.faction is not None and audience == only(self.faction))
            or (self.side is not None and audience == only_side(self.side))
            or (self.coordinator and audience == COORDINATORS)
        )

    def may_know(self, audience: Audience) -> bool:
        """Tell whether this viewer may see what was said to an audience."""
        return audience == EVERYONE or self.hindsight or self.is_addressed(audience)


PUBLIC = Viewer()
