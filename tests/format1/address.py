"""Opens an address in Chromium, through `serve`."""

import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

from tabs import PATIENCE, chromium_browser


@contextmanager
def opened(board, fragment):
    command = [sys.executable, "-m", "trucha_dsl", "serve", board, "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            with chromium_browser() as browser:
                page = browser.new_page(reduced_motion="reduce")
                page.set_default_timeout(PATIENCE * 1000)
                page.goto(f"{address}#{fragment}")
                yield page
        finally:
            server.terminate()


def wait_for_pieces(page, positions):
    """All that the corpus knows of the page's markup."""
    for seat, square in enumerate(positions, 1):
        page.wait_for_selector(f"[data-seat='{seat}'][data-square='{square}']", state="attached")


def fields(url):
    return parse_qs(urlsplit(url).fragment, keep_blank_values=True)
