"""Drives an installed Firefox by Marionette, its own protocol, which needs no driver."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

_PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True}
_PATIENCE_SECONDS = 90


class Firefox:
    def __init__(self, connection):
        self._stream = connection.makefile("rwb")
        self._read()
        self.send("NewSession")
        self.send("SetTimeouts", implicit=20_000)

    def _read(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        assert not error, error["message"]
        return result and result.get("value")

    def run(self, script):
        return self.send("ExecuteScript", script=script, args=[])

    def find(self, selector):
        """Waits for an element."""
        [element] = self.send("FindElement", using="css selector", value=selector).values()
        return element

    def click(self, selector):
        self.send("ElementClick", id=self.find(selector))


@contextmanager
def firefox(program, profile):
    profile.mkdir()
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        port, deadline = profile / "MarionetteActivePort", time.monotonic() + _PATIENCE_SECONDS
        while not (port.exists() and port.read_text()):
            assert process.poll() is None, "Firefox ended as it started"
            assert time.monotonic() < deadline, "Firefox did not start"
            time.sleep(0.1)
        address = "127.0.0.1", int(port.read_text())
        with socket.create_connection(address, _PATIENCE_SECONDS) as connection:
            yield Firefox(connection)
    finally:
        process.terminate()
        process.wait()
