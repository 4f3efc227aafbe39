"""A turn of each game in Firefox and in WebKit, which is Safari's engine.

Playwright drives only its own builds of these two, so Debian's are driven through Selenium.
"""

import os
import subprocess
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from controller.web.requests import DOUBLE_CLICK_MS
from tests.needs import program
from tests.web.rig import PATIENCE_S

pytestmark = pytest.mark.slow


def firefox(stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # It has no business with any other host.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.set_preference("network.proxy.type", 0)
    options.ignore_local_proxy_environment_variables()
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(stack):
    driver = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    screen = stack.enter_context(
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    )
    stack.callback(screen.terminate)
    environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    environment |= {"DISPLAY": f":{screen.stdout.readline().strip()}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    options = webdriver.WebKitGTKOptions()
    options.ignore_local_proxy_environment_variables()
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment))


@pytest.mark.parametrize("opened", [firefox, webkit])
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_game_of_each_is_started_and_a_turn_played(serve, opened):
    rig = serve()
    with ExitStack() as stack:
        browser = opened(stack)
        stack.callback(browser.quit)
        browser.set_window_size(1200, 850)
        browser.get(rig.on_loopback())
        until = WebDriverWait(browser, PATIENCE_S, 0.05, [StaleElementReferenceException]).until

        def shown(selector):
            return until(
                lambda _: next(
                    (e for e in browser.find_elements(By.CSS_SELECTOR, selector) if e.is_displayed()), None
                )
            )

        def click(selector):
            element = shown(selector)
            rig.wait(DOUBLE_CLICK_MS)
            ActionChains(browser, 0).click(element).perform()

        def start(first_words):
            click("#start [name=start]")
            until(lambda _: not browser.find_elements(By.CSS_SELECTOR, "#start[open]"))
            assert shown("#prompt").text.startswith(first_words)

        start("Wicket, take three steps")
        ewok, rock = shown("#board [data-piece=wicket]"), shown("#board [data-cell=a2]")
        ActionChains(browser, 0).click_and_hold(ewok).move_by_offset(-10, 0).move_to_element(
            rock
        ).release().perform()
        until(lambda _: ewok.get_attribute("data-at") == "a2" and "lifted" not in ewok.get_attribute("class"))
        rig.wait(700)
        until(lambda _: "takes berries" in shown("#log").text)
        assert shown("#board").size["width"] == pytest.approx(shown("#board").size["height"], abs=2)

        click("#new-game")
        click("#start [name=kiwetin]")
        shown("#start [name=kiwetin][aria-current=true]")
        start("Player 1, press OK to roll")
        rig.give_dice("1")
        click("#suggestion")
        until(lambda _: shown("#suggestion").text == "Grab")
        assert shown("#board [data-piece=red]").get_attribute("data-at") == "c9"
