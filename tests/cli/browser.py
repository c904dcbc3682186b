"""Drive Chromium as a reader would, through the DevTools protocol on a pipe."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe"""


class Browser:
    def __init__(self, pipe):
        self.pipe = pipe
        self.unread = b""
        self.events = []
        self.session = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Network", "Log", "Runtime"):
            self.call(f"{domain}.enable")

    def _read(self):
        while b"\0" not in self.unread:
            more = self.pipe.recv(1 << 20)
            assert more, "Chromium has gone"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        self.pipe.sendall(
            json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0"
        )
        while "id" not in (answer := self._read()):
            pass
        return answer["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, path, width, height, density=1):
        screen = {"width": width, "height": height, "deviceScaleFactor": density, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **screen)
        loader = self.call("Page.navigate", url=path.as_uri())["loaderId"]
        self.call("Page.setLifecycleEventsEnabled", enabled=True)
        while not any(
            (e["loaderId"], e["name"]) == (loader, "load") for e in self.seen("Page.lifecycleEvent")
        ):
            self._read()

    def value(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        return answer["result"]["value"]

    def texts(self, selector):
        """Of the elements that are displayed."""
        found = f"[...document.querySelectorAll('{selector}')]"
        return self.value(f"{found}.filter(e => e.checkVisibility()).map(e => e.textContent)")

    def press(self, *keys):
        for key in keys:
            for kind in ("keyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=kind, key=key)

    def click(self, selector, across=0.5):
        box = self.value(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
        at = {"x": box["x"] + across * box["width"], "y": box["y"] + box["height"] / 2}
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **at)


@contextmanager
def chromium(profile):
    if os.name != "posix" or not shutil.which("chromium"):
        pytest.skip("chromium is not on PATH, or there is no POSIX shell to start it")
    flags = [*FLAGS.split(), f"--user-data-dir={profile}"]
    if os.geteuid() == 0:  # It refuses to start as root otherwise.
        flags.append("--no-sandbox")
    ours, theirs = socket.socketpair()
    ours.settimeout(60)
    # Chromium reads descriptor 3 and writes 4, and leaves when they close.
    command = ["sh", "-c", 'exec chromium "$@" 3<&0 4<&0', "sh", *flags]
    with subprocess.Popen(command, stdin=theirs, stderr=subprocess.DEVNULL), ours:
        theirs.close()
        yield Browser(ours)
