"""The Java EOP runner's command line, translated onto ours."""

import logging
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NoReturn

from eop_py.cli.flags import USUAL_LAYOUT, input_files
from eop_py.cli.java_eop import models
from eop_py.cli.java_eop.results import (
    REPORT,
    RESULTS,
    remove_report,
    report_of,
    result_line,
    write_report,
    write_results,
)
from eop_py.cli.terminal import show
from eop_py.config.loading import find_config, load_config
from eop_py.config.model import Config
from eop_py.core.pairs import Pair
from eop_py.io.writing import Inputs, Output
from eop_py.io.writing.outputs import refuse_inputs
from eop_py.runtime.recognizer import Recognizer, load
from eop_py.runtime.saved_model import check_replaceable, model_files
from eop_py.system.errors import EopError
from eop_py.system.files import expanded

log = logging.getLogger(__name__)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise EopError(f"{message}. See eop -help for the EOP runner's flags, or eop --help.")


def _parser() -> ArgumentParser:
    parser = _Parser("eop", description=__doc__, add_help=False, allow_abbrev=False)
    flag = parser.add_argument
    flag("-config", metavar="FILE", help="the config, in XML or YAML")
    flag("-train", action="store_true", help="train, and save the model")
    flag("-trainFile", metavar="FILE", help="in place of the config's training data")
    flag("-test", action="store_true", help="decide the test pairs, and write the results file")
    flag("-testFile", metavar="FILE", help="in place of the config's test data")
    flag("-text", help="with -hypothesis, one pair to decide")
    flag("-hypothesis")
    flag("-score", action="store_true", help="score the results file, and write the report")
    flag("-results", type=expanded, metavar="FILE", help="in place of the usual results file")
    flag("-output", type=expanded, metavar="DIR", help="by default runs/<config name>")
    flag("-model", type=expanded, metavar="DIR", help="where to save or find the model")
    flag("-language", help="in place of the config's")
    flag(
        "-force", "--force", action="store_true", help="replace files that are not earlier outputs"
    )
    flag("-help", action="store_true", help="show this")
    # Accepted and ignored, since the analysis cache replaces them.
    flag("-trainDir", "-testDir", help=SUPPRESS)
    flag("-nolap", action="store_true", help=SUPPRESS)
    return parser


def run_as_eop(words: list[str]) -> None:
    flags = _parser().parse_args(words)
    if flags.help:
        _parser().print_help()
        return
    _check(flags)
    file = find_config(flags.config) if flags.config else flags.model or flags.results
    folder = flags.output or Path("runs", file.stem)
    results = flags.results or folder / f"{file.name}_results.txt"
    opened = _open(flags, file) if flags.train or flags.test or flags.text is not None else None
    inputs = _inputs(flags, *opened) if opened else []
    with ExitStack() as stack:

        def open_output(path: Path, kind: str, inputs: Inputs) -> Output:
            return stack.enter_context(Output(path, kind, force=flags.force, inputs=inputs))

        # Both files are checked before any work.
        output = open_output(results, RESULTS, inputs) if _writes_results(flags, results) else None
        place = report_of(flags.output / results.name if flags.output else results)
        report = open_output(place, REPORT, [*inputs, results]) if flags.score else None
        if opened:
            _train_and_test(flags, *opened, file, folder / f"{file.name}_model", output)
        is_stale = output is not None
        try:
            if report:
                right, scored = write_report(results, report)
                is_stale &= report.path.resolve() != report_of(results).resolve()
                counts = f"{right:,} of {scored:,} pairs with a gold label"
                show(f"Accuracy {right / scored:.1%} ({counts})")
                log.info("Wrote %s", report.path)
        finally:
            # A report on earlier results is now out of date, unless the new one has replaced it.
            # It is not removed sooner, because the new report takes its permissions from it.
            if is_stale:
                remove_report(results)


def _check(flags: Namespace) -> None:
    one_pair = flags.text is not None
    decides = flags.test or one_pair
    faults = {
        "Give -text and -hypothesis together.": one_pair != (flags.hypothesis is not None),
        "Give either -testFile, or -text and -hypothesis.": one_pair and flags.testFile,
        "-trainFile needs -train.": flags.trainFile and not flags.train,
        "-testFile needs -test.": flags.testFile and not (flags.test or flags.score),
        "There is nothing to do. Add -train, -test, -score or -text.": not (
            flags.train or decides or flags.score
        ),
        "-score needs -test, or it would score the results of an earlier model.": (
            flags.score and flags.train and not decides
        ),
        "Give -config FILE.": not flags.config
        and (flags.train or not (flags.model if decides else flags.results)),
    }
    for message, found in faults.items():
        if found:
            raise EopError(message)


def _open(flags: Namespace, file: Path) -> tuple[Recognizer, Config]:
    overrides = {"language": flags.language} if flags.language else {}
    saved = load(flags.model) if flags.model and not flags.train else None
    if saved and flags.language and flags.language.lower() != saved.config.language:
        raise EopError(f"{flags.model} is for '{saved.config.language}'. Leave out -language.")
    config = saved.config if saved and not flags.config else load_config(file, overrides)
    return saved or Recognizer(config), config


def _inputs(flags: Namespace, recognizer: Recognizer, config: Config) -> Inputs:
    given = [name for name in (flags.trainFile, flags.testFile) if name]
    data = config.data
    saved = model_files(flags.model) if flags.model and not flags.train else []
    return [*saved, *input_files(flags.config, recognizer, *given, *data.train, *data.test)]


def _writes_results(flags: Namespace, results: Path) -> bool:
    """Whether to write the results file. One pair's result never replaces a test set's."""
    if flags.text is None:
        return bool(flags.test)
    if results.is_file() and results.read_bytes().count(b"\n") > 1:
        log.info("%s holds a test set's results, and is left as it is.", results)
        return False
    return bool(flags.test or flags.output or flags.results)


def _train_and_test(
    flags: Namespace,
    recognizer: Recognizer,
    config: Config,
    file: Path,
    usual_model: Path,
    results: Output | None,
) -> None:
    test = []
    if flags.text is not None:
        test = [Pair(flags.text, flags.hypothesis)]
    elif flags.test:
        test = _read("test", flags.testFile, config.data.test, config)
    if flags.train:
        model = flags.model or usual_model
        check_replaceable(model, force=flags.force)
        refuse_inputs(model, _inputs(flags, recognizer, config))
        if recognizer.eda.needs_training:
            recognizer.fit(_read("train", flags.trainFile, config.data.train, config))
        recognizer.save(model, force=flags.force)
        models.remember(file, model)
        log.info("Wrote %s", model)
    elif not recognizer.trained:
        recognizer = models.trained(file, config, usual_model)
    decided = list(recognizer.stream(test))
    if flags.text is not None:
        print(result_line(*decided[0]))
    if results:
        write_results(decided, results)
        log.info("Wrote %s", results.path)


def _read(step: str, given: str | None, usual: Sequence[str], config: Config) -> list[Pair]:
    if not (given or usual):
        raise EopError(
            f"-{step} needs -{step}File FILE. The EOP's XMI folders are not read: give the file "
            "that they were made from, and its analyses are cached."
        )
    return list(USUAL_LAYOUT.read([given] if given else usual, config.data))
