"""The built-in components. They are found and loaded exactly as a third party's are."""

from eop_plugins.datasets import DATASETS
from eop_plugins.edas import EDAS
from eop_plugins.knowledge import KNOWLEDGE
from eop_plugins.neighbours import NEIGHBOURS
from eop_plugins.pipelines import PIPELINES
from eop_plugins.readers import READERS
from eop_py import Plugin, hookimpl


@hookimpl
def eop_components() -> list[Plugin]:
    return [*EDAS, *PIPELINES, *KNOWLEDGE, *NEIGHBOURS, *READERS, *DATASETS]
