import json
import shutil
from dataclasses import dataclass
from urllib.parse import urlsplit

import pytest
from hypothesis import settings

import eop_py
from eop_py import Analysis, Token
from eop_py.cli.app import main
from eop_py.config.loading import shipped_folder

pytest_plugins = ["java_configs"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """The tests share downloads and indexes with the user's cache, and nothing else."""

    def shared(folder):
        private = ("analyses", "outputs", "own-indexes", "runner")
        return [path for path in folder.glob("[!.]*") if path.name not in private]

    users, own = eop_py.cache_folder(), tmp_path_factory.mktemp("cache")
    for path in shared(users):
        (own / path.name).symlink_to(path.resolve())
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EOP_CACHE", str(own))
        patch.setenv("EOP_CACHE_MB", "0")
        yield
    for path in shared(own):
        if not (users / path.name).exists():
            users.mkdir(parents=True, exist_ok=True)
            shutil.move(path, users / path.name)


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def eop(capsys, tmp_path, monkeypatch):
    """Runs the command line in this process, in an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def sample_folder():
    return shipped_folder() / "sample"


@pytest.fixture(scope="session")
def sample_train(sample_folder):
    return eop_py.read_pairs(sample_folder / "train.tsv")


@pytest.fixture(scope="session")
def sample_test(sample_folder):
    return eop_py.read_pairs(sample_folder / "test.tsv")


@pytest.fixture(scope="session")
def sample_model(sample_train, tmp_path_factory):
    """The folder of an AdArte model trained on the sample. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("sample") / "model"
    eop_py.Recognizer.from_config("adarte_sample.yaml").fit(sample_train).save(folder)
    return folder


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(params=[1280, 390])
def width(request):
    return request.param


@pytest.fixture
def page(browser, width):
    """A tab, at a laptop's width and at a phone's.

    The test fails on a script's error, on a request to another host than that of the first page,
    and if the last page is wider than the tab.
    """
    context = browser.new_context(viewport={"width": width, "height": 800})
    page = context.new_page()
    addresses, faults = [], []
    context.on("request", lambda request: addresses.append(urlsplit(request.url)))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    yield page
    page_width = page.evaluate("document.documentElement.scrollWidth")
    context.close()
    assert not faults
    # A page that is a file may not even load another file.
    assert len({address.netloc or address.path for address in addresses}) == 1
    assert page_width <= width


@pytest.fixture
def opened(page, tmp_path):
    """Opens a page's HTML as a file."""
    file = tmp_path / "opened.html"

    def show(html):
        file.write_text(html, encoding="utf-8")
        page.goto(file.as_uri())
        return page

    return show


@pytest.fixture(scope="session")
def logic():
    return eop_py.Recognizer.from_config("natural_logic.yaml")


@pytest.fixture(scope="session")
def parse(logic):
    return lambda text: logic.analyse([eop_py.Pair(text, text)])[0].t


@pytest.fixture(scope="session")
def universal():
    """A text and its analysis in the UD scheme, from `word/POS/tag/relation/head` for each word."""

    def build(written, language="en"):
        tokens, start = [], 0
        for entry in written.split():
            word, pos, tag, dep, head = entry.split("/")
            lemma = {"is": "be", "are": "be", "does": "do"}.get(word, word.lower())
            tokens.append(Token(word, start, start + len(word), lemma, pos, tag, int(head), dep))
            start += len(word) + 1
        text = " ".join(token.word for token in tokens)
        return text, Analysis(tuple(tokens), scheme="ud", language=language)

    return build
