"""Preparing a portrait for the page: upright, cropped, small, and without the camera's metadata."""

from io import BytesIO

from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice

_SIZE = (420, 540)
_MOST_PIXELS = 80_000_000


def as_portrait(data: bytes, name: str) -> bytes:
    """Return a JPEG whose sides are as 35 to 45."""
    from PIL import Image, ImageOps

    try:
        with Image.open(BytesIO(data), formats=("JPEG", "PNG")) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise invalid(
            Notice("photo_unusable", f"{name} has more than the limit of {_MOST_PIXELS:,} pixels. Make it smaller.")
        ) from None
    except (OSError, ValueError, SyntaxError):
        raise invalid(
            Notice("photo_unusable", f"{name} cannot be read as a JPEG or PNG picture. Save it again, or remove it.")
        ) from None
    # A face is above the middle.
    cropped = ImageOps.fit(upright, _SIZE, Image.Resampling.LANCZOS, centering=(0.5, 0.35))
    portrait, result = Image.new("RGB", _SIZE, "white"), BytesIO()
    portrait.paste(cropped, mask=cropped)
    portrait.save(result, "JPEG", quality=90)
    return result.getvalue()
