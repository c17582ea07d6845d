"""A progress bar for people, and silence for logs."""

import sys
from collections.abc import Iterable
from typing import Any


def progress(steps: Iterable[Any] | None, description: str, total: int | None = None) -> Any:
    """A tqdm bar that appears after a second's work, on a terminal or in a notebook only."""
    from tqdm import tqdm

    watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    return tqdm(steps, description, total, leave=False, delay=1, disable=not watched)
