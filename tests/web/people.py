"""Someone at the page, in a real browser. They act only by pointer and keyboard."""

import json
import re

from controller.web.requests import DOUBLE_CLICK_MS
from tests.web.rig import PATIENCE_S

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

UNPAINTED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(":root, dialog, [popover], ::backdrop { opacity: 0 !important; }");
  document.adoptedStyleSheets = [sheet];
}"""
"""The page is laid out and answers the pointer as ever, but costs no pixels. A screenshot of it is blank."""
PAINT = "document.adoptedStyleSheets = []"

_CATCH_UP = "import('./link.js').then(({ ask }) => ask('ping')).then(() => {})"
# As text, since Playwright is slow to hand over an object of many parts.
_LOOK = """async () => {
  const { ask, state } = await import("./link.js");
  await ask("ping");
  const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
  return JSON.stringify({
    mode: document.body.dataset.mode,
    prompt: document.querySelector("#prompt").textContent,
    cues: Object.fromEntries(all("#board .led", (led) => [led.dataset.led, led.dataset.cue])),
    at: Object.fromEntries(all("#board .piece", (piece) => [piece.dataset.piece, piece.dataset.at])),
    wanted: state.now.wanted,
    colours: Object.fromEntries(all("#board .led.lit", (led) => [led.dataset.led, ["--hue", "--level"].map(
      (name) => led.style.getPropertyValue(name))])),
    options: all("#options button", (button) => button.textContent),
    suggestion: document.querySelector("#suggestion").textContent,
  });
}"""

# A point at which a finger would really meet the element, with whatever is stacked on it.
_GRIP = """(selector) => {
  const element = [...document.querySelectorAll(selector)].find((e) => e.checkVisibility());
  element.scrollIntoView({ block: "nearest" });
  const { left, top, width, height } = element.getBoundingClientRect();
  const shares = [0.5, 0.3, 0.7, 0.15, 0.85];
  const points = shares.flatMap((x) => shares.map((y) => [left + x * width, top + y * height]));
  const meets = (point) => element.contains(document.elementFromPoint(...point));
  return element.matches(".cell") ? points[0] : points.find(meets);
}"""
BY_HAND = 'sessionStorage.setItem("self-moving", "false");'
"""As if "Pieces move by themselves" had been switched off earlier."""


class Tabs:
    """Keeps a few tabs that people have left, since a used one loads the page in two thirds of the time."""

    MOST_IDLE = 5

    def __init__(self, browser):
        self.browser, self._kinds, self._idle = browser, {}, []

    def open(self, device, script):
        for page in self._idle:
            if self._kinds[page] == (device, script):
                self._idle.remove(page)
                return page
        context = self.browser.new_context(reduced_motion="reduce", **device)
        context.set_default_timeout(PATIENCE_S * 1000)
        if script:
            context.add_init_script(script)
        self._kinds[page := context.new_page()] = device, script
        return page

    def leave(self, page):
        page.evaluate("sessionStorage.clear(); localStorage.clear()")
        page.goto("about:blank")
        page.mouse.move(0, 0)
        page.mouse.up()
        page.set_viewport_size(self._kinds[page][0]["viewport"])
        self._idle.append(page)
        if len(self._idle) > self.MOST_IDLE:
            self._idle.pop(0).context.close()


class Person:
    def __init__(self, browser, rig, url, device=DESKTOP, script=None, tabs=None):
        self.rig, self.faults, self.heard = rig, [], []
        self.has_touch = device.get("has_touch", False)
        self._tabs = tabs or Tabs(browser)
        self.page = self._tabs.open(device, script)
        self.context, site = self.page.context, url.partition("#")[0]
        self._listeners = {
            "pageerror": lambda error: self.faults.append(str(error)),
            "console": lambda line: line.type == "error" and self.faults.append(line.text),
            "request": lambda request: request.url.startswith(site) or self.faults.append(request.url),
            "websocket": lambda socket: socket.on("framereceived", lambda text: self.heard.append(text)),
        }
        for event, listener in self._listeners.items():
            self.page.on(event, listener)
        self.page.goto(url)

    def leaves(self):
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)
        if not self.page.is_closed():
            self._tabs.leave(self.page)

    def arrives(self):
        self.page.wait_for_selector("body:not(.waiting)")
        return self

    def sees_the_start_screen(self):
        self.page.wait_for_selector("#start[open]")
        return self

    def uses_raw_hands(self):
        self.clicks("Developer")
        self.touches("#raw")
        return self

    def looks(self):
        """What the page shows, once the board has had all that was done here."""
        return json.loads(self.page.evaluate(_LOOK))

    def catches_up(self):
        self.page.evaluate(_CATCH_UP)

    def waits(self, ms=700):
        self.catches_up()
        self.rig.wait(ms)
        return self.looks()

    def grip(self, selector):
        point = self.page.evaluate(_GRIP, selector)
        assert point, f"{selector} is covered"
        return point

    def piece(self, name):
        return self.grip(f"#table [data-piece='{name}']")

    def cell(self, cell):
        return self.grip(f"#board [data-cell='{cell}']" if cell else "#tray")

    def picks_up(self, piece):
        x, y = self.piece(piece)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + 9, y)

    def puts_down(self, cell):
        self.page.mouse.move(*self.cell(cell))
        self.page.mouse.up()
        return self.looks()

    def drags(self, piece, cell):
        self.picks_up(piece)
        return self.puts_down(cell)

    def pauses(self):
        """Long enough that the next click is not the second half of a double one."""
        self.catches_up()
        if self.rig:
            self.rig.wait(DOUBLE_CLICK_MS)
            self.catches_up()

    def touches(self, selector, times=1):
        point = self.grip(selector)
        for _ in range(times):
            (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*point)
        return self.looks()

    def presses(self, *buttons):
        for button in buttons:
            self.pauses()
            self.page.mouse.click(*self.grip(f"#panel [name={button}]"))
        return self.looks()

    def types(self, selector, text):
        self.touches(selector)
        self.page.keyboard.press("Control+A")
        self.page.keyboard.type(text)

    def picks(self, label, option):
        """From a list: open it, and type the option's words."""
        self.touches(f'dialog[open] select[aria-label="{label}"]')
        self.page.keyboard.type(option)
        self.page.keyboard.press("Enter")
        return self.looks()

    def holds(self, button, ms):
        self.pauses()
        self.page.mouse.move(*self.grip(f"#panel [name={button}]"))
        self.page.mouse.down()
        self.waits(ms)
        self.page.mouse.up()
        return self.looks()

    def clicks(self, name):
        """On a narrow screen, some buttons are under More."""
        self.pauses()
        button = self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))
        if not button.count() and self.page.locator("#more button", has_text=name).count():
            self.touches("#open-more")
        in_dialog = self.page.locator("dialog[open]").last.locator(button)
        (in_dialog if in_dialog.count() else button).first.click()
        return self.looks()

    def follows_the_lights(self, seen=None):
        """Drag each piece to where it is wanted. A card may bring its riders, so cards go first."""
        seen = seen or self.looks()
        wanted = [(piece, cell) for cell, pieces in seen["wanted"].items() for piece in pieces]
        for piece, cell in sorted(wanted, key=lambda goal: goal[0] in self.rig.scene.game.rules.pieces):
            if seen["at"][piece] != cell:
                seen = self.drags(piece, cell)
        return seen
