"""The XML of the RTE challenges and of the EOP."""

import re
from collections.abc import Iterator
from pathlib import Path

from eop_py import EopError, Reader, Row
from eop_py.toolkit.formats.safe_xml import Element, stream_elements
from eop_py.toolkit.formats.text_files import head_text

_START = re.compile(r"\s*<(\?xml|!DOCTYPE|!--|[\w:-]+(\s[^<>]*)?>\s*<[^/])")


class RteXml(Reader):
    """Reads <pair> elements. The root is ignored, since published files give a wrong `lang`."""

    suffixes = (".xml",)
    priority = -1

    @classmethod
    def recognises(cls, head: bytes) -> bool:
        return bool(_START.match(head_text(head)))

    def rows(self, path: Path) -> Iterator[Row]:
        for pair in stream_elements(path, ["{*}pair", "{*}Pair", "{*}PAIR"]):
            self.line = pair.sourceline  # type: ignore[assignment]
            yield _row(pair)
        if self.line is None:
            raise EopError("it has no pairs: expected <pair> elements that hold <t> and <h>.")


def _row(pair: Element) -> Row:
    row = dict(pair.items())
    for child in pair:
        name = child.tag.rpartition("}")[2]
        if name in row:
            return EopError(f"the pair has '{name}' twice. Keep one.")
        text = "".join(map(str, child.itertext())) if len(child) else child.text or ""
        row[name] = text.strip()
    return row  # type: ignore[return-value]
