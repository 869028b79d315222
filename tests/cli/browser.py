"""Headless Chromium, driven through ChromeDriver on the loopback interface."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
import urllib.request

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1400,900""".split()

needs_browser = unittest.skipUnless(CHROMIUM and DRIVER, "needs chromium and chromedriver")


class Browser:
    def __init__(self, add_cleanup):
        profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        add_cleanup(profile.cleanup)
        driver = subprocess.Popen([DRIVER, "--port=0"], stdout=subprocess.PIPE, text=True)
        add_cleanup(driver.__exit__, None, None, None)
        add_cleanup(driver.terminate)
        ports = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout)
        self.address = f"http://127.0.0.1:{next(filter(None, ports))[1]}/session"
        flags = [*FLAGS, f"--user-data-dir={profile.name}"]
        if os.geteuid() == 0:  # Chromium does not start as root with its sandbox.
            flags.append("--no-sandbox")
        wishes = {
            "goog:chromeOptions": {"binary": CHROMIUM, "args": flags},
            "goog:loggingPrefs": {"browser": "WARNING"},
        }
        self.address += "/" + self.send("", capabilities={"alwaysMatch": wishes})["sessionId"]
        add_cleanup(self.send, "", "DELETE")

    def send(self, path, method="POST", **body):
        data = json.dumps(body).encode() if method == "POST" else None
        request = urllib.request.Request(self.address + path, data, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    def open(self, path):
        self.send("/url", url=path.as_uri())

    def evaluate(self, expression, *arguments):
        return self.send("/execute/sync", script=f"return {expression}", args=arguments)

    def texts(self, selector):
        each = "[...document.querySelectorAll(arguments[0])].map(each => each.textContent.trim())"
        return self.evaluate(each, selector)

    def move_to(self, selector):
        element = self.send("/element", using="css selector", value=selector)
        return {"type": "pointerMove", "origin": element, "x": 0, "y": 0}

    def act(self, kind, *actions):
        self.send("/actions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def drag(self, selector, x, y):
        """Presses the mouse on the middle of an element, and lets go this far away."""
        move = {"type": "pointerMove", "origin": "pointer", "x": x, "y": y}
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.act("pointer", self.move_to(selector), down, move, up)

    def click(self, selector):
        self.drag(selector, 0, 0)

    def turn_wheel(self, selector, amount):
        self.act("wheel", {**self.move_to(selector), "type": "scroll", "deltaX": 0, "deltaY": amount})

    def complaints(self):
        return [entry["message"] for entry in self.send("/se/log", type="browser")]
