"""The entry point. A command's module is imported only when it runs."""

import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Parameter

from eop_py import __version__
from eop_py.system import own_process
from eop_py.system.errors import EopError

COMMANDS = {
    "run": "Train, test, and write the model, the predictions and the report.",
    "predict": "Decide pairs.",
    "check": "Check an answer against its sources.",
    "classify": "Sort texts into classes that you name, with no training.",
    "evaluate": "Score a saved model.",
    "cv": "Cross-validate a config, or a grid of them.",
    "ablate": "Leave each knowledge resource out in turn.",
    "knowledge": "Show what the knowledge says of words, or how much of some data it covers.",
    "curve": "Draw a learning curve.",
    "compare": "Test whether runs really differ.",
    "convert": "Rewrite pairs, or a config, in another format.",
    "graph": "Turn statements into a hierarchy of entailments.",
    "serve": "Serve a model over HTTP.",
    "plugins": "List the components, or describe one.",
    "new-plugin": "Write the skeleton of a plugin package.",
    "resources": "Show or fetch downloads, or clear the cache of your texts and files.",
}


def build_app() -> App:
    app = App(
        name="eop",
        help="Decide whether one text entails another.",
        help_format="plaintext",
        version=__version__,
        default_parameter=Parameter(negative=(), json_list=False, json_dict=False),
        result_action="return_value",
        exit_on_error=False,
        print_error=False,
        suppress_keyboard_interrupt=False,
    )
    for position, (name, summary) in enumerate(COMMANDS.items()):
        module = f"eop_py.cli.{name.replace('-', '_')}"
        app.command(f"{module}:command", name=name, help=summary, sort_key=position)
    return app


def start() -> int:
    """Run `eop` as a program. To call it from another program, use `main`."""
    own_process.claim()
    return main(sys.argv[1:])


def main(arguments: Sequence[str]) -> int:
    """Run a command, and return its exit status: 0 for success, 2 for bad input, and else 1.

    A command may return a status of its own, as `check --strict` does.
    """
    from eop_py.cli.terminal import messages_shown, show_error

    try:
        with messages_shown():
            status = _dispatch(list(arguments))
            sys.stdout.flush()
    except (EopError, CycloptsError) as error:
        show_error(str(error))
        return 2
    except BrokenPipeError:
        # The pipe was closed. Redirect stdout, or Python reports the error again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        show_error(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 2 if isinstance(error, _WRONG_PATH) else 1
    except MemoryError:
        show_error("Out of memory. Use less training data, or fewer --jobs.")
        return 1
    except KeyboardInterrupt:
        show_error("Interrupted.")
        return 1
    return status


_WRONG_PATH = (
    FileNotFoundError,
    FileExistsError,
    IsADirectoryError,
    NotADirectoryError,
    PermissionError,
)


def _dispatch(words: list[str]) -> int:
    # The Java EOP's runner has long flags with one dash, such as -config, and no subcommand.
    if words and words[0].startswith("-") and words[0][1:].isalpha() and len(words[0]) > 2:
        from eop_py.cli.java_eop.runner import run_as_eop

        run_as_eop(words)
        return 0
    return int(build_app()(words) or 0)
