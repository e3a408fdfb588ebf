import pytest


@pytest.fixture
def opened(page, tmp_path):
    """Opens a page's HTML. Afterwards it must have loaded nothing else."""
    file = tmp_path / "opened.html"

    def show(html):
        file.write_text(html, encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield show
    assert set(page.addresses) == {file.as_uri()}
