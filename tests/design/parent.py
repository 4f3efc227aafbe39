"""Someone at the editor, in a real browser. They click what they see, and every click and key is counted."""

from contextlib import contextmanager
from io import BytesIO

from PIL import Image, ImageChops

from tests.design import boards
from tests.web.people import DESKTOP, PAINT, UNPAINTED
from tests.web.rig import PATIENCE_S

_CATCH_UP = (
    "async () => { await (await import('./link.js')).ask('ping'); await photo.decode().catch(() => {}); }"
)
_SERIOUS = """async () => (await axe.run({ preload: false, resultTypes: ["violations"] })).violations
  .filter((fault) => ["serious", "critical"].includes(fault.impact))
  .map((fault) => [fault.id, fault.nodes.map((node) => node.html)])"""


class Parent:
    def __init__(self, browser, url, device=DESKTOP):
        self.faults, self.clicks, self.keys = [], 0, 0
        self.has_touch = device.get("has_touch", False)
        self.context = browser.new_context(reduced_motion="reduce", **device)
        self.context.set_default_timeout(PATIENCE_S * 3000)
        self.context.add_init_script(UNPAINTED)
        self.page = page = self.context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        page.goto(url)

    @contextmanager
    def painted(self):
        self.page.evaluate(PAINT)
        yield
        self.page.evaluate(UNPAINTED)

    def waits(self):
        self.page.wait_for_selector("body:not(.waiting, .busy)")
        self.page.evaluate(_CATCH_UP)

    def presses(self, name):
        self.clicks += 1
        button = self.page.get_by_role("button", name=name).first
        (button.tap if self.has_touch else button.click)()
        self.waits()

    def opens(self, name):
        with self.page.expect_event("load"):
            self.clicks += 1
            self.page.get_by_role("button", name=name).first.click()
        self.waits()

    def types(self, label, text):
        self.page.get_by_role("textbox", name=label).last.click(click_count=3)
        self.page.keyboard.type(text)
        self.clicks, self.keys = self.clicks + 1, self.keys + len(text)
        self.waits()

    def sheet(self):
        return self.page.locator("#sheet").bounding_box()

    def clicks_on(self, *shares):
        box = self.sheet()
        for x, y in shares:
            self.clicks += 1
            point = box["x"] + x * box["width"], box["y"] + y * box["height"]
            (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*point)
        self.waits()

    def drags(self, start, end):
        box, mouse = self.sheet(), self.page.mouse
        mouse.move(box["x"] + start[0] * box["width"], box["y"] + start[1] * box["height"])
        mouse.down()
        mouse.move(box["x"] + end[0] * box["width"], box["y"] + end[1] * box["height"], steps=2)
        mouse.up()
        self.waits()

    def chooses_photo(self, file):
        with self.page.expect_file_chooser() as chooser:
            self.presses("Choose a photo")
        chooser.value.set_files(file)
        self.clicks += 1

    def straightens(self, file):
        self.chooses_photo(file)
        self.page.wait_for_selector("#photo[src]")
        self.waits()
        self.clicks_on(*(boards.CORNERS[n] for n in (2, 0, 1, 3)))
        self.presses("Next")
        self.types("Width", f"{boards.SIZE[0] / 10:g}")
        self.types("Height", f"{boards.SIZE[1] / 10:g}")
        self.presses("Next")

    def finds(self, spaces):
        """The middle of each spot as the screen shows it, so that a picture that is askew misleads them."""
        box = self.sheet()
        with self.painted():
            shot = Image.open(BytesIO(self.page.screenshot())).convert("RGB")
        unlike = ImageChops.difference(shot, Image.new("RGB", shot.size, boards.SPOT)).convert("L")
        spots, found = unlike.point(lambda level: 255 * (level < 50)), {}
        reach = round(2 * boards.SPOT_MM * box["width"] / boards.SIZE[0])
        for x, y in spaces:
            left = round(box["x"] + x / boards.SIZE[0] * box["width"]) - reach
            top = round(box["y"] + y / boards.SIZE[1] * box["height"]) - reach
            x0, y0, x1, y1 = spots.crop((left, top, left + 2 * reach, top + 2 * reach)).getbbox()
            across, down = left + (x0 + x1) / 2 - box["x"], top + (y0 + y1) / 2 - box["y"]
            found[x, y] = across / box["width"], down / box["height"]
        return found

    def reads(self, selector="#problems"):
        return self.page.locator(selector).inner_text()

    def sees_marked(self, level):
        return self.page.locator(f".space.{level}").evaluate_all(
            "all => all.map((space) => space.title.split(',')[0])"
        )

    def serious_faults(self, axe):
        if self.page.evaluate("typeof axe") == "undefined":
            self.page.evaluate(axe)
        with self.painted():
            return self.page.evaluate(_SERIOUS)
