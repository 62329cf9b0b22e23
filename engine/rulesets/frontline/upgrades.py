"""Saved states of older shapes, as plain data, brought up to date."""

from typing import Any

from engine.game import COORDINATOR
from engine.rulesets.frontline.settings import MOST_SIDES


def share_the_hearing(game: dict[str, Any]) -> None:
    """Turn each side's own account of a battle into one report, which the others have confirmed or dispute."""
    for battle in game.get("battles", {}).values():
        claims, amended, ruling = battle.pop("claims", {}), battle.pop("amended", False), battle.pop("ruling", None)
        if ruling is not None:
            battle["outcome"] = {"winner": ruling, "reporter": COORDINATOR}
        elif claims:
            armies = [game["armies"][str(n)] for n in battle["armies"] if n not in battle.get("forfeited", ())]
            commanders = {str(army["side"]): army["commander"] for army in armies}
            accounts = {commanders[side]: winner for side, winner in claims.items()}
            reporter, winner = next(iter(accounts.items()))
            disputers = [other for other in accounts if accounts[other] != winner]
            # An old Agree button holds the winner's number where a new one holds the report's. It must fit no other.
            battle["reports"] = MOST_SIDES
            battle["outcome"] = {
                "winner": winner,
                "number": winner,
                "reporter": reporter,
                "amended": amended or bool(disputers),
                "confirmers": [other for other in accounts if other != reporter and other not in disputers],
                "disputers": disputers,
                "sides": {commanders[side]: int(side) for side in claims},
            }
