"""Real browsers, and what the tests ask of any page in them."""

import os
import shutil
import unicodedata
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader

_AXE = """axe.run({resultTypes: ["violations"]}).then(({violations}) => violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`))"""
_OVERFLOWING = """() => [...document.querySelectorAll("#top *, main *")].filter(node => {
    const right = node.getBoundingClientRect().right;
    return right > innerWidth + 1 && !node.closest(".renamings, svg *");
}).slice(0, 3).map(node => node.outerHTML.slice(0, 100))"""
_NO_BACKGROUND_NETWORKING = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


def program_on_path(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not on PATH")


@cache
def axe_source():
    if not (path := os.environ.get("PLAGINDEX_TEST_AXE")):
        pytest.skip("no axe-core: set PLAGINDEX_TEST_AXE to the path of its axe.min.js")
    return Path(path).read_text(encoding="utf-8")


def serious_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe_source() + ";null")
    return page.evaluate(_AXE)


def overflowing(page):
    return page.evaluate(_OVERFLOWING)


def column(page, number):
    return page.locator(f"tbody td:nth-child({number})")


def printed_sheets(page, paper="A4"):
    sheets = PdfReader(BytesIO(page.pdf(format=paper))).pages
    return [" ".join(unicodedata.normalize("NFKC", sheet.extract_text()).split()) for sheet in sheets]


class Firefox:
    """The few calls of a Playwright page that the tests need. Playwright drives only its own build of Firefox."""

    def __init__(self, driver):
        self._driver, self.keyboard = driver, self

    def goto(self, address):
        self._driver.get(address)

    def reload(self):
        self._driver.refresh()

    def evaluate(self, expression):
        """Outside the page's own scripts, as its policy allows no other."""
        is_program = expression.endswith(";null")
        return self._driver.execute_script(expression if is_program else f"return ({expression})")

    def click(self, selector):
        from selenium.common import StaleElementReferenceException
        from selenium.webdriver.support.wait import WebDriverWait

        # As Playwright does: the page may draw the element anew between finding and clicking it.
        patiently = WebDriverWait(self._driver, 30, 0.05, [StaleElementReferenceException])
        patiently.until(lambda driver: driver.find_element("css selector", selector).click() or True)

    def type(self, keys):
        from selenium.webdriver import ActionChains

        ActionChains(self._driver, duration=0).send_keys(keys).perform()

    def press(self, key):
        from selenium.webdriver import Keys

        self.type(getattr(Keys, key.upper()))


@contextmanager
def running_firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = program_on_path("firefox-esr", "firefox")
    for argument in ("-headless", "--width=1400", "--height=900"):
        options.add_argument(argument)
    for name, value in _NO_BACKGROUND_NETWORKING.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(program_on_path("geckodriver"))) as driver:
        driver.set_script_timeout(120)
        yield Firefox(driver)
