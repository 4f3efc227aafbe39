"""The README's animation of a turn on the real page. `python -m tests.web.animation` films it again."""

from io import BytesIO
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from testkit.table import WICKET
from tests.needs import chromium
from tests.web.people import CHROMIUM_FLAGS, Person
from tests.web.rig import served

FILE = Path(__file__).parents[2] / "docs" / "images" / "turn.webp"
SCREEN = {"viewport": {"width": 1060, "height": 720}}
WIDTH = 848
"""In pixels: about that of a README on a wide screen."""
WALK = ("b2", "b1", "a1", "a2")
"""From Wicket's door, over the berries."""
FRAME_MS = 125
OPENING_MS, STEP_MS, REST_MS, CLOSING_MS = 1750, 500, 375, 3500


def film(person):
    """Each frame of the turn. The board's clock moves on only between them."""

    view = person.page.locator("main").bounding_box()

    def frames(ms):
        for _ in range(ms // FRAME_MS):
            person.waits(FRAME_MS)
            frame = Image.open(BytesIO(person.page.screenshot(clip=view))).convert("RGB")
            frame.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
            yield frame

    yield from frames(OPENING_MS)
    for start, end in pairwise(WALK):
        (x, y), (to_x, to_y) = person.cell(start), person.cell(end)
        person.picks_up("wicket")
        for ms in range(FRAME_MS, STEP_MS + 1, FRAME_MS):
            person.page.mouse.move(x + (to_x - x) * ms / STEP_MS, y + (to_y - y) * ms / STEP_MS)
            yield from frames(FRAME_MS)
        person.puts_down(end)
        yield from frames(REST_MS)
    person.page.mouse.move(0, 0)
    yield from frames(CLOSING_MS)


def main():
    with (
        TemporaryDirectory() as folder,
        served(Path(folder), WICKET) as rig,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium(), args=CHROMIUM_FLAGS)
        first, *rest = film(Person(browser, rig, rig.on_loopback(), SCREEN).arrives())
        assert (rig.state["players"][0]["holds"], rig.state["turn"]) == (["berries"], 2)
    # With no key frames, each holds only what has changed.
    first.save(FILE, save_all=True, append_images=rest, duration=FRAME_MS, loop=0, quality=60, kmax=0)


if __name__ == "__main__":
    main()
