import shutil

import pytest

from qipan import draw


@pytest.fixture(autouse=True)
def _unicode_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, tmp_path):
    """Opens a result's page. The test fails if the page raises an error or fetches anything."""
    faults, contexts = [], []

    def open_page(thing, *, phone=False, animated=False, origin=0, flipped=False, state=""):
        path = tmp_path / f"page{len(contexts)}.html"
        draw.save(thing, path, origin, flipped=flipped)
        contexts.append(
            chromium.new_context(
                viewport={"width": 360, "height": 740} if phone else {"width": 1100, "height": 700},
                is_mobile=phone,
                has_touch=phone,
                offline=True,
                reduced_motion="no-preference" if animated else "reduce",
            )
        )
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        own = (path.as_uri(), "data:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request))
        page.goto(f"{path.as_uri()}#{state}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
