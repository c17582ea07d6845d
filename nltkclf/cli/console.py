"""Results on standard output; notes, warnings and one-line errors on standard error."""

import io
import json
import math
import os
import re
import sys
import warnings
from collections.abc import Mapping
from typing import Any

import click

from nltkclf.display.text import printable

# The library's errors name keyword arguments; here they are options.
_AS_OPTIONS = {
    r"\btext=False": "--attributes",
    r"\bheader=False": "--no-header",
    r"\bheader=True": "--header",
    r"\bskip_bad_rows=True": "--skip-bad-rows",
    r"\blabel_separator=": "--label-separator=",
    r"(?<![-\w'\"])(text|label|ignore|format|header|delimiter|quote|decimal|folds)=": r"--\1=",
    r"For your own files, use read_examples\(path\)": "No file or folder has that name either",
    r"\bn_jobs=": "--jobs=",
    r"(--[a-z-]+)=(?=[ ,.]|$)": r"\1",
}


class Console(click.Group):
    """Runs a command so that whatever goes wrong is one line, with no traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_, **__: note(f"Warning: {message}")
                return super().invoke(ctx)
        except BrokenPipeError:
            # The reader has seen enough. Python would complain again when it flushes on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return None
        except click.UsageError as error:
            hint = f"See: nltkclf {ctx.invoked_subcommand or ''}".rstrip()
            raise click.UsageError(f"{_one_line(error.format_message())} {hint} --help") from None
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}." if error.filename else str(error)
            raise click.ClickException(_one_line(cause)) from None
        except MemoryError:
            raise click.ClickException("Out of memory. Try it on fewer examples.") from None
        except (ValueError, TypeError, LookupError, NotImplementedError) as error:
            raise click.ClickException(_one_line(str(error))) from None


def _one_line(message: str) -> str:
    for keyword, option in _AS_OPTIONS.items():
        message = re.sub(keyword, option, message)
    return printable(re.sub(r"\s*\n\s*", " ", message.strip()))


def note(message: str) -> None:
    """Tell the person at the terminal, without disturbing a pipe."""
    click.echo(_one_line(message), err=True)


def json_line(result: Any) -> str:
    """Strict JSON, in ASCII, so that no control character is ever raw."""
    return json.dumps(_plain(result))


def _plain(thing: Any) -> Any:
    if isinstance(thing, float):
        return thing if math.isfinite(thing) else None
    if thing is None or isinstance(thing, (str, int)):
        return thing
    if isinstance(thing, Mapping):
        return {key if isinstance(key, str) else str(key): _plain(x) for key, x in thing.items()}
    if isinstance(thing, (set, frozenset)):
        thing = sorted(thing, key=str)
    return list(map(_plain, thing)) if isinstance(thing, (list, tuple)) else str(thing)
