"""The app on a real port, and people who use it in Chromium. A browser's console error fails the test."""

import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import WSGIRequestHandler, make_server

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1366, "height": 850}
TV = {"width": 1920, "height": 1080}
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_PATIENCE_MS = 20_000


class _Quiet(WSGIRequestHandler):
    def log(self, *args):
        pass


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("needs Chromium: apt-get install -y chromium")
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def origin(app, library):
    """The address at which `app` is served, with its campaigns syncing in the background."""
    server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=_Quiet)
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
    library.go_live()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
    server.server_close()


@pytest.fixture
def device(chromium, origin):
    """`device(path)` opens a browser of its own there. Options are those of Playwright's contexts."""
    contexts, errors = [], []

    def note(message):
        # Chromium logs every refusal's status as an error of its own.
        if (
            message.type == "error"
            and "status of 4" not in message.text
            and "ERR_INTERNET" not in message.text
        ):
            errors.append(message.text)

    def open_at(path, viewport=PHONE, **options):
        context = chromium.new_context(base_url=origin, viewport=viewport, **options)
        context.set_default_timeout(_PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(path)
        return page

    yield open_at
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def sit(device):
    """`sit(table, "Ann")` is Ann's phone, on her home screen."""
    return lambda table, name, **options: device(f"/join/{table.name}/{table[name].token}", **options)
