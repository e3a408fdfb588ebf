import pytest

from eop_py import Context, Word, load_config


@pytest.fixture
def opened():
    """A prepared resource of a type and options."""

    def build(kind, language="en", **options):
        config = load_config({"eda": "adarte", "knowledge": {"type": kind, **options}})
        resource = Context(language).build(config.knowledge[0])
        resource.prepare()
        return resource

    return build


@pytest.fixture
def says():
    """A resource's relations from one `lemma/POS` to another, as strengths by kind."""

    def ask(resource, left, right):
        (found,) = resource.relate([(Word(*left.split("/")), Word(*right.split("/")))])
        return {relation.kind: relation.strength for relation in found}

    return ask


@pytest.fixture
def indexes(tmp_path, monkeypatch):
    """Starts an empty cache, and lists what is kept there of users' files, less the locks."""
    monkeypatch.setenv("EOP_CACHE", str(tmp_path / "cache"))
    return lambda: sorted((tmp_path / "cache").glob("own-indexes/*-*"))
