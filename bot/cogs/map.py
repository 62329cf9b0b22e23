"""/map: the picture behind a campaign's map."""

from discord import Attachment, Interaction

from bot.campaigns.commands.backdrop import COORDINATES, RemoveBackdrop, SetBackdrop
from bot.ui.options import choice, upload
from bot.ui.slash import SlashGroup
from bot.ui.uploads import download_photo

LABELS = {name: f"{name}: {about}" for name, about in COORDINATES.items()}


async def background(interaction: Interaction, picture: Attachment, coordinates: str = "fit") -> SetBackdrop:
    return SetBackdrop(await download_photo(interaction, SetBackdrop, picture.url, picture.size), coordinates)


maps = SlashGroup("map", "Change the map's background. /campaign map shows the map")
setup = maps.setup

maps.add(
    "background",
    "As coordinator, draw the map over the club's own picture",
    background,
    picture=upload("A JPEG, PNG, WebP, AVIF or GIF"),
    coordinates=choice("Where the places go, if your sheet gives x and y", LABELS),
)
maps.add("plain", "As coordinator, take the club's picture away again", RemoveBackdrop)
