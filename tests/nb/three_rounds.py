"""What the typed and the tapped playing of one short campaign share. Its first round is the worked example."""

import io

from PIL import Image


def photo():
    output = io.BytesIO()
    exif = Image.Exif()
    exif[0x010F] = "Secret Camera Co"
    Image.new("RGB", (3200, 2400), "green").save(output, "JPEG", exif=exif)
    return "IMG_1.jpg", output.getvalue()


async def check_the_worked_example(cogs):
    assert await cogs.figures("treasury") == {"Ann": 70, "Bob": 70, "Cat": 68, "Dee": 80}
    assert await cogs.figures("territories") == {"Ann": 2, "Bob": 1, "Cat": 1, "Dee": 1}
    assert await cogs.figures("bennies") == {"Ann": 0, "Bob": 3, "Cat": 3, "Dee": 0}


async def check_the_end(cogs):
    assert await cogs.figures("territories") == {"Bob": 3, "Ann": 0, "Cat": 1, "Dee": 1}
    assert "🏆 Bob wins the campaign!" in cogs.posts()[-1]
    assert "Over" in cogs.status()
