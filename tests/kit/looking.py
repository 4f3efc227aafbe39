"""Renders what the kit wrote, so that tests measure the picture and not the code that drew it."""

import subprocess
from io import BytesIO
from xml.etree import ElementTree

from PIL import Image, ImageChops, ImageFilter

from tests.needs import program

PER_MM = 4


def printed(pdf, page=1):
    dpi, number = str(PER_MM * 25.4), str(page)
    command = [program("pdftoppm"), "-r", dpi, "-f", number, "-l", number, str(pdf)]
    done = subprocess.run(command, capture_output=True, check=True)
    assert not done.stderr
    return Image.open(BytesIO(done.stdout)).convert("RGB")


def words_in(svg):
    """Also proves that the fragment is well-formed."""
    root = ElementTree.fromstring(f"<svg>{svg}</svg>")
    return [element.text for element in root.iter("text")]


def share_that_differs(one, other):
    """Of the pixels, forgiving an edge that is one pixel out."""
    blurred = [image.filter(ImageFilter.BoxBlur(2)) for image in (one, other)]
    counts = ImageChops.difference(*blurred).convert("L").histogram()
    return sum(counts[48:]) / sum(counts)


def marks_along(image, y):
    """The start and end, in mm, of each dark stretch of one line of pixels."""
    dark = [False, *(max(image.getpixel((x, y))) < 150 for x in range(image.width)), False]
    edges = [x / PER_MM for x in range(len(dark) - 1) if dark[x] != dark[x + 1]]
    return list(zip(edges[::2], edges[1::2], strict=True))
