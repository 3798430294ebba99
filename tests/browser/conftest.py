from urllib.parse import urlsplit

import pytest

from scripts import driving


@pytest.fixture(scope="session")
def browser():
    with driving.chromium() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def address():
    with driving.server() as url:
        yield url


@pytest.fixture
def visit(browser, address):
    """Opens a page as a new visitor. A script error or a request to another host fails the test."""
    contexts, faults = [], []

    def open_page(path="", *, at=address, width=1440, height=900, **options):
        site = "http://" + urlsplit(at).netloc

        def watch(request):
            if not request.url.startswith((site, "data:", "blob:")):
                faults.append(f"asked for {request.url}")

        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.on("request", watch)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(f"{at}/{path}" if path else at)
        driving.settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def open_file(browser):
    """Opens a report from disk. A script error or any request beyond the file fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:

        def open_page(path, *, has_charts=True):
            def watch(request):
                if not request.url.startswith((path.as_uri(), "data:", "blob:")):
                    faults.append(f"asked for {request.url}")

            page = context.new_page()
            page.on("request", watch)
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.goto(path.as_uri())
            page.locator(".cl-canvas svg" if has_charts else "main").first.wait_for()
            return page

        yield open_page
    assert faults == []
