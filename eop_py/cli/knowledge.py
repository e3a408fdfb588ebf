"""`eop knowledge`."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators
from rich.table import Table

from eop_py.cli import flags
from eop_py.cli.terminal import escape_controls, show, show_json, table
from eop_py.config.loading import load_config
from eop_py.experiments.knowledge_coverage import Coverage, RuleUse, measure_coverage
from eop_py.experiments.knowledge_lookup import Lookup, look_up, open_resources, parse_word
from eop_py.experiments.knowledge_table import TABLE_ROWS, RulesDraft
from eop_py.runtime.parallel import Workers
from eop_py.system.errors import EopError

log = logging.getLogger(__name__)

Words = Annotated[str, Parameter(help="One lemma or phrase to look up, or two.")]
Pos = Annotated[str | None, Parameter(help="The words' part of speech, such as NOUN.")]
Data = Annotated[
    list[str] | None,
    Parameter(consume_multiple=1, help="Files or named data sets whose coverage to measure."),
]
Top = Annotated[
    int, Parameter(validator=validators.Number(gte=1), help="How many rows each list shows.")
]
TableFile = Annotated[
    Path | None,
    Parameter(help="A .csv or .tsv file for the unrelated word pairs, to fill in as rules."),
]


def command(
    *words: Words,
    config: flags.ConfigName,
    pos: Pos = None,
    data: Data = None,
    top: Top = 10,
    output: TableFile = None,
    force: flags.Force = False,
    settings: flags.Settings = None,
    layout: flags.Layout = flags.USUAL_LAYOUT,
    compute: flags.Compute = flags.ALL_CORES,
    as_json: flags.Json = False,
) -> None:
    if len(words) > 2:
        raise EopError("Give one word or two. Put a phrase in quotes.")
    if bool(words) == bool(data):
        raise EopError("Give either words to look up, or --data FILE.")
    if (words and output) or (data and pos):
        raise EopError("--output goes with --data, and --pos with words.")
    chosen = load_config(config, settings or ())
    if not data:
        asked = [parse_word(word, pos) for word in words]
        if not (resources := open_resources(chosen)):
            raise EopError("The config has no knowledge. Add some under 'knowledge'.")
        lookups = look_up(resources, asked, top)
        if as_json:
            show_json({"resources": list(map(asdict, lookups))})
        else:
            _show_lookups(lookups)
        return
    inputs = flags.config_inputs(config, chosen, *data)
    with RulesDraft(output, force=force, inputs=inputs) if output else nullcontext() as draft:
        coverage = measure_coverage(
            chosen,
            open_resources(chosen),
            layout.read(data, chosen.data, gold=False),
            Workers(compute.jobs, compute.scheduler),
            top=top,
            top_unrelated=max(top, TABLE_ROWS),
        )
        if draft:
            draft.write(coverage.unrelated)
            log.info("Wrote %s. Fill in its 'relation' column, and use it as rules.", output)
    coverage = replace(coverage, unrelated=coverage.unrelated[:top])
    if as_json:
        show_json(asdict(coverage))
    else:
        _show_coverage(coverage)


def _show_lookups(lookups: Sequence[Lookup]) -> None:
    rows = [
        (each.resource, a.left, a.relation, a.right, f"{a.strength:.2f}", a.depth)
        for each in lookups
        for a in each.relations or ()
    ]
    if rows:
        show(_table(["resource", "left", "relation", "right", "strength", "depth"], rows, 4))
    for each in lookups:
        if each.relations is None:
            show(f"{each.resource} cannot list a word's relations. Give it two words.")
        elif not each.relations:
            show(f"{each.resource} has no relation. Words are looked up as lemmas.")
        elif each.omitted:
            show(f"{each.resource} has {each.omitted:,} more. --top shows them.")


def _show_coverage(coverage: Coverage) -> None:
    show(
        f"{coverage.pairs:,} pairs. Their hypotheses have {coverage.missing_words:,} content words "
        f"that the text lacks, of which the knowledge covers {_share(coverage.coverage)}."
    )
    if coverage.resources:
        rows = [(each.resource, _share(each.coverage), each.pairs) for each in coverage.resources]
        show("", _table(["resource", "coverage", "pairs"], rows, 1))
    for each in coverage.resources:
        if each.fired:
            show("", f"{each.resource}: fired most", _rules(each.fired))
        if each.never_fired:
            title = f"{each.resource}: {each.never_fired_count:,} never fired"
            show("", title, _rules(each.never_fired))
    if coverage.unrelated:
        gaps = [(each.left, each.right, each.pairs) for each in coverage.unrelated]
        title = "The commonest word pairs that nothing relates. --output writes them as a table."
        show("", title, _table(["left", "right", "pairs"], gaps, 2))


def _rules(uses: Sequence[RuleUse]) -> Table:
    headers = ["left", "relation", "right", "pairs", *(["line"] if uses[0].line else [])]
    rows = [(use.left, use.relation, use.right, use.pairs, use.line) for use in uses]
    return _table(headers, (row[: len(headers)] for row in rows), 3)


def _table(headers: Sequence[str], rows: Iterable[Sequence[object]], numbers_from: int) -> Table:
    listing = table(*headers, numbers_from=numbers_from)
    for row in rows:
        listing.add_row(*(escape_controls(str(cell)) for cell in row))
    return listing


def _share(share: float | None) -> str:
    return "none" if share is None else f"{share:.1%}"
