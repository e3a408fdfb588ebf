"""Converts a config in any format to YAML."""

import re
from pathlib import Path

from eop_py.config.limits import MAX_CONFIG_BYTES
from eop_py.config.loading import is_xml, load_config
from eop_py.config.sections import ROOT
from eop_py.config.yaml_format import dump_yaml

_COMMENT_OR_TAG = re.compile(rb"<!--.*?(?:-->|\Z)|<(\w+)", re.DOTALL)


def is_config(path: Path) -> bool:
    """Whether the file looks like a config, valid or not, and not like a file of pairs."""
    if not path.is_file():
        return False
    if not is_xml(path):
        return path.suffix.lower() in (".yaml", ".yml")
    with path.open("rb") as file:
        head = file.read(MAX_CONFIG_BYTES).replace(b"\0", b"")  # UTF-16 pads tags with zeros
    tags = (found[1] for found in _COMMENT_OR_TAG.finditer(head) if found[1])
    return next(tags, b"").lower() == ROOT.encode()


def to_yaml(path: Path) -> str:
    """Return the config as YAML, with all its components' options and with absolute paths."""
    return dump_yaml(load_config(path).model_dump(mode="json", exclude_unset=True))
