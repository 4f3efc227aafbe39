"""SVG pages become PDF files. Only this module loads the PDF libraries."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from io import BytesIO

from PIL.Image import Image
from reportlab.graphics.renderPDF import draw
from reportlab.graphics.shapes import Drawing
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from svglib.fonts import register_font
from svglib.svglib import svg2rlg

from hardware.kit.lettering import FONT_FILES
from hardware.kit.sheets import PAGE, Printable, tiled
from hardware.kit.svg import TYPEFACE, document
from userfiles.pictures import as_jpeg

PAPERS: Mapping[str, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
MM = 72 / 25.4

for _weight, _file in FONT_FILES.items():
    register_font(TYPEFACE, _file, _weight)


class _Canvas(Canvas):
    def drawInlineImage(  # type: ignore[override]  # renderPDF passes no more, and takes nothing back.
        self, image: Image, x: float, y: float, width: float, height: float
    ) -> None:
        """reportlab would put all of a picture's raw pixels on every page. This stores one JPEG."""
        name = self._forms.get(id(image))
        if name is None:
            name = self._forms[id(image)] = f"picture{len(self._forms)}"
            self.beginForm(name)
            self.drawImage(ImageReader(BytesIO(as_jpeg(image))), 0, 0, 1, 1)
            self.endForm()
        self.saveState()
        self.translate(x, y)
        self.scale(width, height)
        self.doForm(name)
        self.restoreState()

    @cached_property
    def _forms(self) -> dict[int, str]:
        return {}


def pages_as_pdf(title: str, pages: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    """Each paper's name, and its file."""
    drawings = [_drawing(*PAGE, page) for page in pages]
    for paper, size in PAPERS.items():
        canvas = _canvas(title, size)
        for drawing in drawings:
            _centre_page(canvas, size)
            draw(drawing, canvas, 0, 0)
            canvas.showPage()
        yield paper, _finished(canvas)


def picture_as_pdf(picture: Printable) -> Iterator[tuple[str, bytes]]:
    """In one piece for a copy shop, then tiled on each paper."""
    width, height = picture.width_mm, picture.height_mm
    drawing = _drawing(width, height, picture.svg)
    canvas = _canvas(picture.title, (width, height))
    draw(drawing, canvas, 0, 0)
    yield "poster", _finished(canvas)

    tiles = [(window, _drawing(*PAGE, frame)) for window, frame in tiled(picture)]
    for paper, size in PAPERS.items():
        canvas = _canvas(picture.title, size)
        for window, frame in tiles:
            _centre_page(canvas, size)
            draw(frame, canvas, 0, 0)
            left, top = window.corner
            canvas.translate(left * MM, (PAGE[1] - top) * MM)
            edge = canvas.beginPath()
            edge.rect(0, 0, window.width * MM, -window.height * MM)
            canvas.clipPath(edge, stroke=0)
            canvas.translate(-window.x * MM, (window.y - height) * MM)
            # Drawn anew on each page: in a shared form, reportlab would lose the opacities.
            draw(drawing, canvas, 0, 0)
            canvas.showPage()
        yield paper, _finished(canvas)


def _drawing(width: float, height: float, body: str) -> Drawing:
    drawing = svg2rlg(BytesIO(document(width, height, body).encode()))
    if drawing is None:
        raise ValueError("this is not well-formed SVG")
    return drawing


def _canvas(title: str, size: tuple[float, float]) -> Canvas:
    canvas = _Canvas(BytesIO(), pagesize=(size[0] * MM, size[1] * MM), invariant=True)
    canvas.setTitle(title)
    canvas.setAuthor("reedlight")
    canvas.setViewerPreference("PrintScaling", "None")
    return canvas


def _finished(canvas: Canvas) -> bytes:
    data: bytes = canvas.getpdfdata()  # type: ignore[no-untyped-call]
    return data


def _centre_page(canvas: Canvas, size: tuple[float, float]) -> None:
    canvas.translate((size[0] - PAGE[0]) / 2 * MM, (size[1] - PAGE[1]) / 2 * MM)
