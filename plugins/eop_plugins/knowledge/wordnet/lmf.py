"""Reads a wordnet in the Global WordNet Association's WN-LMF format, with the wn library."""

import logging
import lzma
import tarfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

import numpy as np
import wn
from wn import lmf
from wn.project import iterpackages

from eop_plugins.knowledge.wordnet.senses import (
    CLASSES,
    Sense,
    lemma_of,
    pointer_arrays,
    sense_arrays,
)
from eop_py import EopError
from eop_py.toolkit.arrays import Arrays
from eop_py.toolkit.formats.safe_xml import stream_elements

log = logging.getLogger(__name__)

# Our pointers, each with WN-LMF's name for it and for its reverse. A file may give either or both.
_SYNSET_POINTERS = {
    "hypernym": ("hypernym", "hyponym"),
    "instance_hypernym": ("instance_hypernym", "instance_hyponym"),
    "entailment": ("entails", "is_entailed_by"),
    "part_of": ("holo_part", "mero_part"),
    "member_of": ("holo_member", "mero_member"),
    "similar": ("similar", "similar"),
}
_SENSE_POINTERS = {"antonym": ("antonym", "antonym"), "derivation": ("derivation", "derivation")}
_REQUIRED = {
    "Lexicon": ("id", "version", "label", "language", "email", "license"),
    "LexicalEntry": ("id",),
    "Lemma": ("writtenForm", "partOfSpeech"),
    "Form": ("writtenForm",),
    "Sense": ("id", "synset"),
    "Synset": ("id", "ili"),
    "SenseRelation": ("target", "relType"),
    "SynsetRelation": ("target", "relType"),
}


def lmf_arrays(path: Path, language: str) -> Arrays:
    """`path` is an XML file, which may be compressed or in a tar archive."""
    lexicons = _in_language(path, _lexicons(path), language)
    entries = [entry for lexicon in lexicons for entry in lexicon.get("entries", ())]
    synsets = [synset for lexicon in lexicons for synset in lexicon.get("synsets", ())]
    numbers = {synset["id"]: number for number, synset in enumerate(synsets)}
    classes = ["n"] * len(synsets)
    senses: dict[str, Sense] = {}
    for entry in entries:
        lemma = lemma_of(entry["lemma"]["writtenForm"])
        word_class = entry["lemma"]["partOfSpeech"].replace("s", "a")
        for sense in entry.get("senses", ()) if lemma and word_class in tuple(CLASSES) else ():
            if sense["synset"] in numbers:
                senses[sense["id"]] = lemma, numbers[sense["synset"]]
                classes[numbers[sense["synset"]]] = word_class
    if not senses:
        raise EopError(f"{path} has no noun, verb, adjective or adverb that is in a synset.")
    written = [sense for entry in entries for sense in entry.get("senses", ())]
    if lost := [sense["id"] for sense in written if sense["synset"] not in numbers]:
        log.warning("%s: left out %d senses with no synset, such as %s.", path, len(lost), lost[0])

    between = _links(synsets, numbers, _SYNSET_POINTERS | _SENSE_POINTERS)
    if not between:
        log.warning("%s has no relations between synsets, so it gives no hypernyms.", path)
    letters = "".join(classes)
    arrays = sense_arrays(
        senses.values(), letters, between, _links(written, senses, _SENSE_POINTERS)
    )
    for name in _SYNSET_POINTERS:
        arrays |= pointer_arrays(name, len(synsets), between.get(name, ()))
    return arrays | {
        "classes": np.frombuffer(letters.encode(), np.uint8),
        "offsets": np.zeros(len(synsets), np.int32),
    }


def _links(
    sources: Iterable[Any], by_id: Mapping[str, Any], pointers: Mapping[str, tuple[str, str]]
) -> dict[str, list[tuple[Any, Any]]]:
    """Each pointer's links. Those that lead out of the file are skipped."""
    forward = {written: name for name, (written, _) in pointers.items()}
    backward = {written: name for name, (_, written) in pointers.items()}
    links = defaultdict(list)
    for source in sources:
        for relation in source.get("relations", ()):
            if source["id"] in by_id and relation["target"] in by_id:
                ends = by_id[source["id"]], by_id[relation["target"]]
                if name := forward.get(relation["relType"]):
                    links[name].append(ends)
                if name := backward.get(relation["relType"]):
                    links[name].append(ends[::-1])
    return links


def _in_language(path: Path, lexicons: list[Any], language: str) -> list[Any]:
    if any(lexicon.get("extends") for lexicon in lexicons):
        raise EopError(f"{path} extends another wordnet. Give a file that holds a whole one.")
    chosen = [each for each in lexicons if each["language"].lower().partition("-")[0] == language]
    if not chosen:
        found = ", ".join(sorted({lexicon["language"] for lexicon in lexicons})) or "no language"
        raise EopError(
            f"{path} is a wordnet for {found}, but the config's language is '{language}'."
        )
    return chosen


def _lexicons(path: Path) -> list[Any]:
    try:
        return [
            lexicon
            for package in iterpackages(path)
            for lexicon in _loaded(package.resource_file(), path)["lexicons"]
        ]
    except (wn.Error, UnicodeError):
        raise EopError(
            f"{path}, line 1: expected a whole WN-LMF file, which begins with the line "
            '<?xml version="1.0" encoding="UTF-8"?> and then its DOCTYPE. A tab file of the Open '
            "Multilingual Wordnet must have a name that ends in .tab."
        ) from None
    except (EOFError, tarfile.TarError, lzma.LZMAError, zlib.error) as error:
        raise EopError(f"{path} is damaged or cut short ({error}). Download it again.") from None


def _loaded(file: Path, given: Path) -> lmf.LexicalResource:
    try:
        return lmf.load(file, progress_handler=None)
    except lmf.LMFError as error:
        cause = error.__cause__
        place = f", line {cause.lineno}" if isinstance(cause, ExpatError) else ""
        raise EopError(f"{given}{place}: {error}.") from None
    except (AssertionError, KeyError, ValueError) as error:
        raise EopError(
            f"{given}, {_first_fault(file) or f'not valid WN-LMF: {error!r}'}."
        ) from None


def _first_fault(file: Path) -> str | None:
    """Finds the line of a missing part. wn checks for those with assertions, which name no line."""
    lemma_seen = False
    for element in stream_elements(file, list(_REQUIRED)):
        missing = [name for name in _REQUIRED[element.tag] if name not in element.attrib]
        if element.tag == "LexicalEntry" and not lemma_seen:
            missing.append("Lemma")
        if missing:
            return f"line {element.sourceline}: this {element.tag} has no {missing[0]}"
        lemma_seen = element.tag == "Lemma" or (lemma_seen and element.tag != "LexicalEntry")
    return None
