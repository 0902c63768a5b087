"""Someone at the workbench, with a mouse, a finger and a keyboard, in Chromium or Firefox."""

import shutil
from base64 import b64encode
from contextlib import suppress

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from tests.serve.served import eventually

_DOWNLOADS = {".pgn", ".png", ".svg", ".json", ".html", ".csv", ".txt", ".fen", ".tex"}
_SPOT = """
const [layer, x, y] = [document.querySelector(arguments[0]), arguments[1], arguments[2]];
const spot = () => new DOMPoint(x, y).matrixTransform(layer.getScreenCTM());
layer.closest("svg").scrollIntoView({ block: "nearest" });
return [Math.round(spot().x), Math.round(spot().y)];
"""
_WAY = """
const order = document.activeElement.compareDocumentPosition(arguments[0]);
return order && (order & Node.DOCUMENT_POSITION_FOLLOWING ? 1 : -1);
"""
_DROP = """
const dataTransfer = new DataTransfer();
for (const [name, data] of arguments[0]) {
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
}
for (const type of ["dragover", "drop"]) {
  dispatchEvent(new DragEvent(type, { dataTransfer, cancelable: true }));
}
"""


def _program(name):
    path = shutil.which(name)
    assert path, f"{name} is missing: run `make test-browser`"
    return path


def launch(name, downloads):
    """Given their paths, Selenium fetches no browser and no driver."""
    if name == "chromium":
        options = webdriver.ChromeOptions()
        options.binary_location = _program("chromium")
        for argument in ("--headless", "--no-sandbox", "--disable-background-networking"):
            options.add_argument(argument)
        options.add_experimental_option(
            "prefs",
            {
                "download.default_directory": str(downloads),
                "profile.default_content_setting_values.automatic_downloads": 1,
            },
        )
        options.enable_bidi = True
        return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    options.enable_bidi = True
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


class Reader:
    """Each method waits for what it needs, and never for a fixed time."""

    def __init__(self, driver, downloads, address):
        self.driver, self._downloads, self.address = driver, downloads, address
        self.pointer = "mouse"

    def open(self, place, lang="en", size=(1400, 900)):
        self.driver.get("about:blank")
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.driver.browsing_context.set_viewport(self.driver.current_window_handle, viewport)
        self.driver.get(f"{self.address}?lang={lang}#{place}")
        return self.rest()

    def script(self, text, *arguments):
        return self.driver.execute_script(text, *arguments)

    def all(self, selector, what="textContent"):
        return self.script(
            f"return [...document.querySelectorAll(arguments[0])].map((e) => e.{what})", selector
        )

    def find(self, selector):
        return eventually(lambda: self.driver.find_elements("css selector", selector))[0]

    def see(self, selector, text=""):
        try:
            eventually(lambda: any(text in each for each in self.all(selector)))
        except AssertionError:
            raise AssertionError(f"no {text!r} in {self.all(selector)} at {self.place}") from None

    def rest(self):
        self.find("main[aria-busy=false]")
        return self

    @property
    def place(self):
        return self.script("return location.hash")

    def click(self, selector):
        def clicked():
            with suppress(StaleElementReferenceException, ElementClickInterceptedException):
                self.find(f"{selector}:not([aria-disabled=true])").click()
                return True

        eventually(clicked)

    def keys(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def fill(self, selector, text):
        self.script("arguments[0].focus(); arguments[0].select()", self.find(selector))
        self.keys(text)

    def tab_to(self, selector):
        """Backwards if need be, since Firefox keeps the keys once Tab has left the page."""
        for _ in range(80):
            if not (way := self.script(_WAY, self.find(selector))):
                return
            keys = webdriver.ActionChains(self.driver)
            if way < 0:
                keys.key_down(webdriver.Keys.SHIFT)
            keys.send_keys(webdriver.Keys.TAB).key_up(webdriver.Keys.SHIFT).perform()
        raise AssertionError(f"Tab does not reach {selector}")

    def spot(self, layer, x, y):
        """The pixel of a point in a layer of SVG."""
        self.find(layer)
        return self.script(_SPOT, layer, x, y)

    def point(self, name):
        sign = -1 if "flip=" in self.place else 1
        return self.spot(".pieces", sign * (ord(name[0]) - ord("a")), -sign * int(name[1:]))

    def middle(self, selector):
        box = self.script(
            "return arguments[0].getBoundingClientRect().toJSON()", self.find(selector)
        )
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def stroke(self, first, *others):
        """A tap on one pixel, or a drag through several."""
        actions = ActionBuilder(self.driver, PointerInput(self.pointer, self.pointer), duration=0)
        actions.pointer_action.move_to_location(*first).pointer_down()
        for pixel in others:
            actions.pointer_action.move_to_location(*pixel)
        actions.pointer_action.pointer_up()
        actions.perform()

    def move(self, move):
        self.rest().stroke(self.point(move[:2]), self.point(move[2:]))

    def drop(self, *paths):
        self.script(_DROP, [(path.name, b64encode(path.read_bytes()).decode()) for path in paths])

    def download(self, selector):
        before = set(self._downloads.iterdir())
        self.click(selector)

        def whole():
            new = set(self._downloads.iterdir()) - before
            is_whole = {path.suffix for path in new} <= _DOWNLOADS
            return is_whole and [path for path in new if path.stat().st_size]

        return eventually(whole)[0]

    def reload(self):
        self.driver.refresh()
        return self.rest()

    def within_page(self, action):
        """Does `action` in the frame that holds a page of `qipan.draw`."""
        self.driver.switch_to.frame(self.find("#page[style]"))
        try:
            return action()
        finally:
            self.driver.switch_to.default_content()
