"""Writes options.md from the components themselves: python docs/generate_options.py"""

from collections.abc import Iterator
from pathlib import Path

from eop_py import Config, Options
from eop_py.config.reference import describe
from eop_py.contracts import registry
from eop_py.contracts.spec import checked_class
from eop_py.toolkit.classifiers import DecisionTree, Forest, Logistic, NaiveBayes, Svm

SECTIONS = {
    "eda": "EDAs",
    "pipeline": "Pipelines",
    "knowledge": "Knowledge",
    "neighbours": "Neighbours",
    "reader": "Readers",
}
PAGE = Path(__file__).with_name("options.md")


def option_table(options: type[Options]) -> str:
    rows = [
        f"| `{name}` | {takes} | {default and f'`{default}`'} | {meaning.replace('|', '&#124;')} |"
        for name, takes, default, meaning in describe(options)
    ]
    header = ["| Option | Takes | Default | Meaning |", "| --- | --- | --- | --- |"]
    return "\n".join(header + rows) if rows else "It has no options."


def blocks() -> Iterator[str]:
    yield "# Options"
    yield (
        "Generated from the code by `python docs/generate_options.py`. `eop plugins NAME` shows the"
        "\nsame for any installed component."
    )
    yield from ("## The config", option_table(Config))
    for kind, heading in SECTIONS.items():
        yield f"## {heading}"
        for record in registry.installed():
            if record.kind == kind and record.target.startswith("eop_plugins."):
                extra = f" Needs the extra `{record.extra}`." if record.extra else ""
                yield from (f"### `{record.name}`", f"{record.summary}.{extra}")
                yield option_table(checked_class(kind, record.name).options_class())
    yield "## Classifiers"
    for classifier in (Svm, Forest, DecisionTree, Logistic, NaiveBayes):
        yield from (f"### `{classifier().type}`", option_table(classifier))


def reference() -> str:
    return "\n\n".join(blocks()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
