import re
import subprocess

import pytest
from support import COMMAND


class Servers:
    """Real `serve` processes on loopback."""

    def __init__(self):
        self._running = []

    def start(self, *arguments, port=0):
        command = [*COMMAND, "serve", *map(str, arguments), "--port", str(port), "--no-open"]
        self._running.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return re.search(r"http://\S+", self._running[-1].stdout.readline())[0]

    def stop(self):
        while self._running:
            process = self._running.pop()
            process.terminate()
            assert process.communicate(timeout=60)[1] == ""


@pytest.fixture
def servers(in_an_empty_folder):
    yield (started := Servers())
    started.stop()
