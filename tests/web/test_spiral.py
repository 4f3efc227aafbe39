"""The pointer and the arrow keys on a board that is no grid."""

from math import dist

from PIL import Image

from testkit.table import open_table
from tests.spiral import SIZE_MM, spiral, write_game
from tests.web.people import BY_HAND

REACHED_BY_ARROWS = """async () => {
  const { board } = await import("./table.js");
  const reached = new Set(["start"]);
  for (const cell of reached)
    for (const way of [[1, 0], [-1, 0], [0, 1], [0, -1]]) reached.add(board.cellToward(cell, way) ?? cell);
  return reached.size;
}"""


def test_the_spiral_is_drawn_to_scale_and_played_by_pointer_and_keys(serve, visit, tmp_path):
    Image.new("RGB", (60, 48), "tan").save(tmp_path / "box.jpg")
    panel, record = write_game(tmp_path, picture="box.jpg")
    with open_table(record, panel, folder=tmp_path):
        pass  # It leaves a saved game for the page to take up.
    ada = visit(serve(panel=panel), script=BY_HAND)
    ada.waits(3000)
    board = ada.page.locator("#board").bounding_box()
    scale = board["width"] / SIZE_MM[0]

    def on_screen(cell):
        x, y = spiral()[cell]
        return board["x"] + x * scale, board["y"] + (SIZE_MM[1] - y) * scale

    assert max(dist(ada.cell(cell), on_screen(cell)) for cell in ("start", "s14", "s21", "flower")) < 1.5
    ada.picks_up("red")
    ada.page.mouse.move(*(at + 12 * scale for at in on_screen("s6")))
    ada.page.mouse.up()
    assert ada.looks()["at"]["red"] == "s6"
    ada.page.locator("[data-cell=s6]").focus()
    for key in ("Enter", "ArrowRight", "ArrowDown", "Enter"):
        ada.page.keyboard.press(key)
        ada.looks()
    assert ada.looks()["at"]["red"] == "s31"
    assert ada.page.evaluate(REACHED_BY_ARROWS) == 81
