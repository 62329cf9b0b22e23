"""The tests that `pytest -m "not slow"` leaves out, so that the rest take under a minute on two cores.

Each is a pattern for a test's id, below tests/. A test can also be marked with `pytest.mark.slow` where it stands.
Tests on a database are slow too, but for NB's, which keep the cogs among the quick ones.
"""

from fnmatch import fnmatch

SLOW = (
    "test_benchmarks.py*",
    "club/test_random_rulebooks.py*",
    # They start other processes, a database server or a browser.
    "wire/*",
    "heavy/*",
    "shell/*",
    "manual/test_shell_runs.py*",
    "*postgres*",
    # They play whole campaigns, or many of them.
    "*::test_a_thousand_campaigns_*",
    "*::test_a_campaign_*by_*",
    "*::test_a_campaign_from_*",
    "*/test_by_tapping.py*",
    "*/test_secrets.py*",
    "battlefields/test_properties.py*",
    "bot/test_practice.py*",
    "bot/test_story.py*",
    "brushwar/test_secrecy.py*",
    "commands/test_every_step.py*",
    "commands/test_lifecycle.py*",
    "commands/test_twelve_weeks.py*",
    "commands/test_undo.py::test_undo_to_any_point_*",
    "engine/test_revising.py*",
    "frontline/test_movement.py::test_shuffling_*",
    "frontline/test_reserves.py::test_the_account_in_discord",
    # They try many faults, or large inputs.
    "bot/test_delivery.py*",
    "bot/test_embeds.py*",
    "brushwar/test_in_discord.py::test_a_shop_of_thousands_*",
    "commands/test_clock.py*",
    "commands/test_emergencies.py*",
    "commands/test_fair_play.py*",
    "commands/test_outages.py*",
    "maps/test_drawing.py*",
    "sheets/test_limits.py*",
    "storage/test_any_input.py*",
    "storage/test_damage.py*",
    "storage/test_erasure.py*",
    "storage/test_faults.py*",
    "storage/test_purging.py*",
    "storage/test_restoring.py*",
    "storage/test_schema.py*",
)


def is_slow(item):
    if "chosen_url" in item.fixturenames and "tests/nb/" not in item.nodeid:
        return True
    return any(fnmatch(item.nodeid, f"tests/{pattern}") for pattern in SLOW)
