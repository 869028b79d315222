"""The program on a pseudo-terminal. Nothing here sleeps: each action waits for its answer."""

import os
import re
import select
import subprocess

from support import PROGRAM

PATIENCE_SECONDS = 120
ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\r\a]")
# Readline asks for bracketed paste just before it shows the prompt, with the terminal set up.
PROMPT = r"\x1b\[\?2004h([^\n]*[>|] )"


class Terminal:
    def __init__(self, folder, *arguments):
        self.keyboard, device = os.openpty()
        environment = {**os.environ, "TERM": "xterm", "INPUTRC": os.devnull, "LC_ALL": "C.UTF-8"}
        environment["XDG_STATE_HOME"] = str(folder / "state")
        environment.pop("NO_COLOR", None)
        # setsid makes it the controlling terminal, so that Ctrl-C becomes a signal.
        self.process = subprocess.Popen(
            ["setsid", "--ctty", PROGRAM, *arguments],
            stdin=device,
            stdout=device,
            stderr=device,
            cwd=folder,
            env=environment,
        )
        os.close(device)
        self.unread = ""
        self.label = None

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)

    def press(self, keys):
        os.write(self.keyboard, keys.encode())

    def expect(self, pattern):
        """Waits for it, and returns the plain text before it, and the match."""
        while not (found := re.search(pattern, self.unread)):
            ready = select.select([self.keyboard], [], [], PATIENCE_SECONDS)[0]
            assert ready, f"expected {pattern!r} in {self.unread!r}"
            self.unread += os.read(self.keyboard, 65536).decode(errors="replace")
        before, self.unread = self.unread[: found.start()], self.unread[found.end() :]
        return ESCAPES.sub("", before), found

    def reply(self):
        """All up to the next prompt, which becomes `label`."""
        text, found = self.expect(PROMPT)
        self.label = found[1]
        return text

    def enter(self, keys):
        """The answer to a line, without its echo."""
        self.press(keys + "\r")
        self.expect(r"\x1b\[\?2004l")
        return self.reply()

    def status(self):
        return self.process.wait(PATIENCE_SECONDS)
