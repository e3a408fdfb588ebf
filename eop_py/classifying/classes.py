"""The classes to choose from, in the forms that people give them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any

from eop_py.config.model import Classify, check_template
from eop_py.core.pairs import check_string, has_words, normalise
from eop_py.system.errors import EopError, suggest

MAX_CLASSES = 10_000
MAX_EXAMPLES = 20_000
MAX_NAME_LENGTH = 500
MAX_EXAMPLE_LENGTH = 20_000

_KEYS = ("name", "description", "examples")
# The boundaries between words in CamelCase. "iPhone", "eBay" and the plural "PDFs" have none.
_CAMEL_CASE = re.compile(r"(?<=[A-Za-z][a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")


@dataclass(frozen=True)
class TextClass:
    name: str
    description: str = ""
    examples: tuple[str, ...] = ()

    @cached_property
    def words(self) -> str:
        return as_words(self.name)


@dataclass(frozen=True)
class Choice:
    """The classes, and the settings for choosing among them."""

    classes: tuple[TextClass, ...]
    template: str
    multi: bool
    threshold: float
    shortlist: int

    @classmethod
    def of(
        cls,
        classes: Iterable[TextClass],
        options: Classify,
        template: str | None = None,
        multi: bool = False,
        threshold: float | None = None,
    ) -> "Choice":
        """Return a validated Choice. An argument that is None is taken from `options`."""
        template = options.template if template is None else template
        check_string("template", template, MAX_NAME_LENGTH)
        if threshold is None:
            threshold = (options.multi if multi else options.single).threshold
        if not 0 <= threshold <= 1:
            raise EopError(f"the threshold must be from 0 to 1, not {threshold}")
        checked = checked_classes(classes, multi)
        return cls(checked, check_template(template), multi, threshold, options.shortlist)

    @cached_property
    def names(self) -> list[str]:
        return [each.name for each in self.classes]

    @cached_property
    def hypotheses(self) -> list[str]:
        return [self.template.replace("{}", each.words) for each in self.classes]


def as_words(name: str) -> str:
    """Return "card arrival" for card_arrival, CardArrival, card-arrival or CARD_ARRIVAL."""
    name = normalise(name)
    if " " not in name:
        name = _CAMEL_CASE.sub(" ", re.sub(r"(?<=\w\w)-(?=\w\w)", " ", name))
    words = name.replace("_", " ").replace(" & ", " and ").split()
    # Capitals are kept where they may be an abbreviation, as in "HR" or "ATM support".
    is_all_capitals = name.isupper() and len(name) > 4
    return " ".join(
        word.lower() if is_all_capitals or word[1:].islower() else word for word in words
    )


def class_key(name: str) -> str:
    """Return a key that is the same for every spelling of a class's name."""
    return as_words(name).casefold()


def checked_classes(given: Iterable[TextClass], multi: bool) -> tuple[TextClass, ...]:
    classes = tuple(given)
    if not classes:
        raise EopError("there are no classes. Name the classes to choose from")
    if len(classes) == 1 and not multi:
        raise EopError(
            f"there is only one class, {classes[0].name!r:.80}, so there is nothing to choose. "
            "Give each class separately, or score this one by itself with --multi (multi=True)"
        )
    examples = sum(len(each.examples) for each in classes)
    if len(classes) > MAX_CLASSES or examples > MAX_EXAMPLES:
        raise EopError(
            f"there are {len(classes):,} classes with {examples:,} examples, and the limits are "
            f"{MAX_CLASSES:,} and {MAX_EXAMPLES:,}"
        )
    seen: dict[str, str] = {}
    for each in classes:
        if (earlier := seen.get(key := class_key(each.name))) is not None:
            spelt = "" if earlier == each.name else f", the second time as {each.name!r:.80}"
            raise EopError(f"the class {earlier!r:.80} is repeated{spelt}. Give each class once")
        seen[key] = each.name
    return classes


def parse_classes(given: Any) -> list[TextClass]:
    """Parse a list of names or dicts, or a mapping from each name to what describes it."""
    if isinstance(given, Mapping):
        return [_from_mapping_item(name, about) for name, about in given.items()]
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise EopError(f"the classes must be a list of names or a mapping, not {given!r:.60}")
    return list(map(_from_list_entry, given))


def text_class(name: Any, description: Any = None, examples: Any = None) -> TextClass:
    name = str(name) if isinstance(name, Integral) and not isinstance(name, bool) else name
    check_string(f"name of the class {name!r:.40}", name, MAX_NAME_LENGTH)
    if not has_words(name):
        raise EopError(f"the class {name!r} has no letter or digit. Name it in words")
    description = "" if description is None else description
    check_string(f"description of '{name}'", description, MAX_EXAMPLE_LENGTH)
    if isinstance(examples, str | Mapping) or not isinstance(examples, Iterable):
        examples = [] if examples is None else [examples]
    examples = list(examples)
    for example in examples:
        check_string(f"example of '{name}'", example, MAX_EXAMPLE_LENGTH)
    return TextClass(
        str(name),
        normalise(description) if has_words(description) else "",
        tuple(dict.fromkeys(map(normalise, filter(has_words, examples)))),
    )


def _from_list_entry(entry: Any) -> TextClass:
    if not isinstance(entry, Mapping):
        return entry if isinstance(entry, TextClass) else text_class(entry)
    if "name" not in entry:
        if len(entry) == 1 and entry.keys().isdisjoint(_KEYS):  # YAML's "- billing: Invoices"
            return _from_mapping_item(*next(iter(entry.items())))
        raise EopError(f"the class {dict(entry)!r:.60} has no 'name'")
    for key in entry.keys() - _KEYS:
        raise EopError(f"the class {entry['name']!r:.80} has the key {key!r:.40}. {_hint(key)}")
    return text_class(**entry)


def _from_mapping_item(name: Any, about: Any) -> TextClass:
    if isinstance(about, Mapping):
        return _from_list_entry({**about, "name": name})
    return text_class(name, about) if isinstance(about, str) else text_class(name, None, about)


def _hint(key: object) -> str:
    return suggest(str(key), _KEYS).removesuffix(".")
