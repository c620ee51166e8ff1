"""Starting WebKit and Firefox under WebDriver, and sizing their pages."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from services import mini_browser


class Firefox(webdriver.Firefox):
    def resize(self, width, height):
        self.browsing_context.set_viewport(
            context=self.current_window_handle, viewport={"width": width, "height": height}
        )


@contextmanager
def firefox(proxy_port, folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    options.enable_bidi = True
    options.proxy = Proxy({"socksProxy": f"127.0.0.1:{proxy_port}", "socksVersion": 5})
    options.set_preference("network.proxy.socks5_remote_dns", True)
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("ui.prefersReducedMotion", 1)
    # As before Firefox 152.
    options.set_preference("layout.css.field-sizing.enabled", False)
    service = webdriver.FirefoxService(
        shutil.which("geckodriver"), log_output=str(folder / "driver.log")
    )
    with Firefox(options, service) as driver:
        yield driver


class WebKit(webdriver.WebKitGTK):
    NARROWEST = 450

    def resize(self, width, height):
        toolbar = self.get_window_size()["height"] - self.execute_script("return innerHeight")
        self.set_window_size(max(width, self.NARROWEST), height + toolbar)


@contextmanager
def webkit(proxy_port, folder):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(mini_browser())
    options.add_argument("--automation")
    options.add_argument(f"--proxy=socks5://127.0.0.1:{proxy_port}")
    with _display() as display:
        service = webdriver.WebKitGTKService(
            shutil.which("WebKitWebDriver"),
            log_output=str(folder / "driver.log"),
            env={
                "PATH": os.environ["PATH"],
                "HOME": str(folder),
                "LANG": "C.UTF-8",
                "DISPLAY": display,
                # There is no desktop to talk to, and no graphics card.
                "DBUS_SESSION_BUS_ADDRESS": "disabled:",
                "NO_AT_BRIDGE": "1",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            },
        )
        with WebKit(options, service) as driver:
            driver.switch_to.window(driver.current_window_handle)
            yield driver


@contextmanager
def _display():
    """One for each browser, since only one window on a display has the keyboard."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


ENGINES = {"webkit": webkit, "firefox": firefox}
