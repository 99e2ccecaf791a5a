"""The system's own Firefox and WebKit behind one small interface, with real mouse and keyboard input.

Playwright drives only its own builds of them.
"""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from selenium.webdriver import ActionChains, Keys, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.marionette import Marionette
from tests.conftest import skip_unless_ci
from tools.browser import WIDE

PATIENCE = 300
# With compositing, WebKit would draw through a graphics card that is imitated in software.
WEBKIT_SETTINGS = {"GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}


def program(name, package):
    return shutil.which(name) or skip_unless_ci(f"browser test: no {name} found; install {package}")


class Engine:
    def __init__(self, driver):
        self.driver = driver
        driver.set_window_rect(**WIDE)

    def open(self, address):
        self.driver.get(address)

    def wait_for(self, expression):
        return WebDriverWait(self.driver, PATIENCE).until(lambda d: d.execute_script(f"return {expression}"))

    def find(self, selector):
        """The first such element, once there is one, in the middle of the screen."""
        element = f"document.querySelector({selector!r})"
        self.wait_for(f"!!{element}")
        self.driver.execute_script(f"{element}.scrollIntoView({{block: 'center', behavior: 'instant'}})")
        return self.driver.find_element("css selector", selector)

    def retype(self, selector, text):
        editor = self.find(selector)
        editor.click()
        editor.send_keys(Keys.CONTROL, "a")
        editor.send_keys(text)
        self.wait_for(f"document.querySelector({selector!r}).textContent.trim() === {text!r}")

    def choose_file(self, selector, path):
        # Marionette types only into a field that can be seen.
        self.driver.execute_script(f"document.querySelector({selector!r}).hidden = false")
        self.find(selector).send_keys(str(path))


class Firefox(Engine):
    def drag(self, element, across, down):
        steps = [
            {"type": "pointerMove", "origin": element.reference, "x": 0, "y": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "origin": "pointer", "x": across, "y": down},
            {"type": "pointerUp", "button": 0},
        ]
        self.driver.command("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])


class WebKit(Engine):
    def drag(self, element, across, down):
        ActionChains(self.driver).drag_and_drop_by_offset(element, across, down).perform()


@contextmanager
def running(*command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    # Firefox then takes a free port, and writes its number in the profile.
    (folder / "user.js").write_text('user_pref("marionette.port", 0);')
    with running(program("firefox-esr", "firefox-esr"), "--headless", "--marionette", "--profile", folder):
        announced = folder / "MarionetteActivePort"
        port = WebDriverWait(announced, PATIENCE).until(lambda file: file.exists() and file.read_text())
        with socket.create_connection(("127.0.0.1", int(port)), timeout=PATIENCE) as connection:
            yield Firefox(Marionette(connection.makefile("rwb")))


@contextmanager
def virtual_screen():
    with running(program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1280x1000x24") as server:
        yield f":{server.stdout.readline().strip()}"


@contextmanager
def webkit(folder):
    path = program("WebKitWebDriver", "webkit2gtk-driver")
    with virtual_screen() as display:
        settings = os.environ | WEBKIT_SETTINGS | {"DISPLAY": display, "XDG_CACHE_HOME": str(folder)}
        with WebKitGTK(options=WebKitGTKOptions(), service=WebKitGTKService(path, env=settings)) as driver:
            yield WebKit(driver)
