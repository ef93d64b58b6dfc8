"""Converts a finished picture to other file formats."""

import io

from PIL import Image

# Pillow's name for the format of each file suffix.
FORMATS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".webp": "WEBP",
    ".gif": "GIF",
    ".bmp": "BMP",
    ".tif": "TIFF",
    ".tiff": "TIFF",
    ".pdf": "PDF",
}
_QUALITY = 95  # lossy formats smear the edges of digits at their default


def convert_png(png: bytes, suffix: str) -> bytes:
    """Returns the picture in the format that a suffix of `FORMATS` names."""
    if FORMATS[suffix] == "PNG":
        return png
    out = io.BytesIO()
    with Image.open(io.BytesIO(png)) as picture:
        if FORMATS[suffix] in ("JPEG", "WEBP", "PDF"):
            picture.convert("RGB").save(out, FORMATS[suffix], quality=_QUALITY)
        else:
            picture.save(out, FORMATS[suffix])
    return out.getvalue()
