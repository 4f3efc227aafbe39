"""A sheet as DXF and SVG, and a solid as STL."""

import struct
from collections.abc import Iterator
from io import StringIO

import numpy as np
from ezdxf import units, zoom
from ezdxf.filemanagement import new
from manifold3d import Manifold

from hardware.kit.cad.flat import Circle, Outline, Sheet
from hardware.kit.svg import number, tag, through

CUT, ENGRAVE = "cut", "engrave"
COLOURS = {CUT: "#ff0000", ENGRAVE: "#0000ff"}
DXF_COLOURS = {CUT: 1, ENGRAVE: 5}
HAIRLINE = 0.02
"""Some lasers' drivers cut only a line thinner than a thousandth of an inch."""
MARGIN = 1
"""They also drop a line that lies on the edge of the page."""


def _layers(sheet: Sheet) -> Iterator[tuple[str, list[Outline]]]:
    """In the order to run them: a part may shift once its edge is cut."""
    yield ENGRAVE, [outline for flat in sheet.flats for outline in flat.engraving]
    yield CUT, [hole for flat in sheet.flats for hole in flat.holes] + [flat.edge for flat in sheet.flats]


def _drawn(sheet: Sheet) -> str:
    def element(outline: Outline) -> str:
        if isinstance(outline, Circle):
            return tag("circle", cx=outline.x, cy=outline.y, r=outline.across / 2)
        return tag("path", d=through(outline) + "Z")

    groups = []
    for layer, outlines in _layers(sheet):
        if body := "".join(map(element, outlines)):
            groups.append(tag("g", body, id=layer, fill="none", stroke=COLOURS[layer], stroke_width=HAIRLINE))
    return "".join(groups)


def as_svg(sheet: Sheet) -> bytes:
    width, height = (number(side + 2 * MARGIN) for side in sheet.size)
    page = {
        "width": f"{width}mm",
        "height": f"{height}mm",
        "viewBox": f"{-MARGIN} {-MARGIN} {width} {height}",
    }
    return tag("svg", _drawn(sheet), xmlns="http://www.w3.org/2000/svg", **page).encode()


def as_dxf(sheet: Sheet) -> bytes:
    """In DXF, y counts upwards."""
    drawing, height = new("R2000", units=units.MM), sheet.size[1]
    space = drawing.modelspace()
    for layer, outlines in _layers(sheet):
        drawing.layers.add(layer.upper(), color=DXF_COLOURS[layer])
        style = {"layer": layer.upper()}
        for outline in outlines:
            if isinstance(outline, Circle):
                space.add_circle((outline.x, height - outline.y), outline.across / 2, dxfattribs=style)
            else:
                corners = [(round(x, 3), round(height - y, 3)) for x, y in outline]
                space.add_lwpolyline(corners, format="xy", close=True, dxfattribs=style)
    zoom.window(space, (0, 0), sheet.size)
    drawing.write(stream := StringIO())
    return drawing.encode(stream.getvalue())


def as_stl(solid: Manifold) -> bytes:
    """The binary form: a header, a count, and each triangle's normal and corners."""
    mesh = solid.to_mesh()
    triangles = mesh.vert_properties[mesh.tri_verts]
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    facets = (
        struct.pack("<12f2x", *normal, *corners.flat)
        for normal, corners in zip(normals, triangles, strict=True)
    )
    return struct.pack("<80sI", b"reedlight, in millimetres", len(triangles)) + b"".join(facets)
