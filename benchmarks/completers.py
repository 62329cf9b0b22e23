"""Every autocomplete of the command tree, called as Discord would call it."""

from types import SimpleNamespace

from discord import Permissions, app_commands

from tests.support.reference import command_tree


async def completers():
    """Return each option's autocomplete, under the names of its command and itself."""
    tree = await command_tree()
    commands = [command for command in tree.walk_commands() if isinstance(command, app_commands.Command)]
    return {
        f"/{command.qualified_name} {name}": option.autocomplete
        for command in commands
        for name, option in command._params.items()
        if option.autocomplete
    }


def interaction(service, user, options):
    """Return as much of an interaction as an autocomplete reads."""
    return SimpleNamespace(
        id=None,
        client=service,
        user=SimpleNamespace(id=user, display_name=f"User {user}"),
        permissions=Permissions.none(),
        guild_id=1,
        channel=None,
        channel_id=service.channel,
        namespace=options.items(),
    )
