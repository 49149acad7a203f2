"""Shrinking the photographs in a notebook, which the desk and the feedback must each hold."""

import base64
import io
import re
from dataclasses import replace

from PIL import Image, ImageOps

from bayeslib.grading.handins.notebooks import Notebook

_LONGEST_SIDE = 1800
_LARGE_PICTURE = re.compile(r"data:image/(?:gif|jpeg|png|webp);base64,([\w+/=]{400000,})", re.A)


def with_small_pictures(notebook: Notebook) -> Notebook:
    texts = tuple((place, _LARGE_PICTURE.sub(_shrunk, text)) for place, text in notebook.texts)
    return replace(notebook, texts=texts)


def _shrunk(found: re.Match[str]) -> str:
    try:
        data = io.BytesIO(base64.b64decode(found[1]))
        picture = Image.open(data, formats=["GIF", "JPEG", "PNG", "WEBP"])
        picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return found[0]  # The marker's browser may yet show it.
    # A drawing may be in black on nothing, and JPEG would make that all black.
    on_white = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
    on_white.convert("RGB").save(small := io.BytesIO(), "JPEG", quality=75)
    return f"data:image/jpeg;base64,{base64.b64encode(small.getvalue()).decode()}"
