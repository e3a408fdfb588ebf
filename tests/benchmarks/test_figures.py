import re

import pytest

from accuracy import DOCS, MARKED_TABLE, Figure, all_figures
from accuracy.transformer import windows
from figures import main

PAGE = """# Pets

<!-- figure: pets-cats -->

| Cat | Score |
| --- | --- |
| Tom | 1.0 |

Prose between the tables.

<!-- figure: pets-dogs -->

| Dog | Score |
| --- | --- |
| Rex | 2.0 |
"""


def pets_cats():
    yield from [("Cat", "Score"), ("Tom", "1.5")]


def pets_dogs():
    yield from [("Dog", "Score"), ("Rex", "2.0")]


def petstore():
    raise RuntimeError("no data")


def pets_plot():
    return "<svg>new</svg>"


@pytest.fixture
def page(tmp_path):
    (tmp_path / "pets.md").write_text(PAGE)
    return tmp_path / "pets.md"


@pytest.fixture
def pets(page):
    made = [Figure(each, 1, docs=page.parent) for each in (petstore, pets_cats, pets_dogs)]
    return {figure.name: figure for figure in made}


def test_a_moved_figure_is_named_and_the_docs_are_left_alone(pets, page, capsys):
    assert main(["pets"], pets) == 1
    printed = capsys.readouterr().out
    for line in ("- | Tom | 1.0 |", "+ | Tom | 1.5 |", "| pets-cats | moved |"):
        assert line in printed.splitlines()
    assert "| pets-dogs | unchanged |" in printed
    assert "petstore" not in printed
    assert page.read_text() == PAGE
    assert main(["pets-dogs"], pets) == 0


def test_writing_changes_only_the_table_that_moved(pets, page):
    assert main(["pets", "--write"], pets) == 0
    assert page.read_text() == PAGE.replace("1.0", "1.5")
    assert main(["pets"], pets) == 0


def test_a_new_figure_is_written_under_its_line(pets, page):
    page.write_text(re.sub(r"\| Cat.*?1\.0 \|\n\n", "", PAGE, flags=re.DOTALL))
    main(["pets-cats", "--write"], pets)
    assert page.read_text() == PAGE.replace("1.0", "1.5")


def test_a_failure_is_reported_and_the_other_figures_still_run(pets, page, capsys):
    assert main(["--write"], pets) == 1
    assert "| petstore | failed |" in capsys.readouterr().out
    assert "1.5" in page.read_text()


def test_a_plot_is_compared_and_written_as_a_file(tmp_path):
    (tmp_path / "pets.svg").write_text("<svg>old</svg>")
    plots = {"pets-plot": Figure(pets_plot, 1, "pets.svg", tmp_path)}
    assert [main(flags, plots) for flags in ([], ["--write"], [])] == [1, 0, 0]
    assert (tmp_path / "pets.svg").read_text() == pets_plot()


def test_a_mistyped_name_is_refused(pets, capsys):
    with pytest.raises(SystemExit):
        main(["pets-cat"], pets)
    assert "pets-cats" in capsys.readouterr().err


def test_each_figure_stands_once_in_the_docs():
    marks = [m for page in DOCS.glob("*.md") for m in MARKED_TABLE.finditer(page.read_text())]
    tables = [name for name, figure in all_figures().items() if not figure.file]
    assert sorted(mark["name"] for mark in marks) == tables
    assert all(figure.documented() for figure in all_figures().values())


def test_the_docs_name_figures_that_exist():
    pages = [DOCS.parent / "README.md", *DOCS.glob("*.md")]
    text = "\n".join(page.read_text() for page in pages)
    for arguments in re.findall(r"benchmarks/figures\.py([\w -]*)", text):
        assert main([*arguments.split(), "--list"], all_figures()) == 0


def test_the_readme_quotes_the_accuracies_that_the_docs_give_for_each_config():
    tables = [figure.documented() for figure in all_figures().values() if not figure.file]
    quoted = 0
    for line in (DOCS.parent / "README.md").read_text().splitlines():
        if line.startswith("|") and (configs := re.findall(r"`\w+\.yaml`", line)):
            about = " ".join(table for table in tables if any(name in table for name in configs))
            for accuracy in re.findall(r"\b\d\d\.\d\b", line):
                assert accuracy in about, line
                quoted += 1
    assert quoted


@pytest.mark.parametrize("words", [1, 9, 12, 1000])
def test_the_baseline_s_windows_cover_the_article_and_keep_to_their_length(words):
    sentences = [f"Train {number} left." for number in range(11)]
    found = list(windows(" ".join(sentences), words))
    assert all(any(sentence in window for window in found) for sentence in sentences)
    assert all(len(window.split()) <= max(words, 3) for window in found)
    assert len(found) == {1: 11, 9: 5, 12: 5, 1000: 1}[words]


def test_no_benchmark_hides_a_folder_or_module_of_the_tests():
    """Both folders are on the tests' import path."""
    benchmarks, tests = (
        {path.stem for path in (DOCS.parent / folder).glob("[a-z]*")}
        for folder in ("benchmarks", "tests")
    )
    assert not benchmarks & tests
