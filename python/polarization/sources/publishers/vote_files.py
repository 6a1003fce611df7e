"""What the readers of archives of roll calls share: finding each session's files, and limits."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from polarization.common.errors import InputError
from polarization.sources import archives
from polarization.sources.tabular import places
from polarization.sources.tabular.context import Context

# The largest pinned session has about half a million votes, and 12,000 roll calls.
MOST_VOTES, MOST_ROLL_CALLS, MOST_VOTERS = 1_500_000, 100_000, 10_000
# What a file manager adds to a folder's name on a second unzipping: `OH 2`, `OH (1)`, `OH - Copy`.
COPY = r"(?: \d\d?| ?\(\d+\)|(?: -)? [Cc]opy(?: \d+)?)?"
_LARGEST_DOCUMENT = 5 * 10**6
_CONGRESS = ("us", "usa")


def by_session(
    path: Path, context: Context, used: str, limits: archives.Limits
) -> Iterator[tuple[str, str, dict[str, bytes]]]:
    """Each session's state, name and files, by the groups `state`, `session` and `file`."""
    sessions: dict[tuple[str, str], dict[str, bytes]] = defaultdict(dict)
    for inner, content in archives.files(path, context.place, used, limits):
        [match] = re.finditer(f"{used}$", inner)
        state, name, file = state_of(match["state"], context), match["session"], match["file"]
        name = name or "unnamed"
        if sessions[state, name].setdefault(file.lower(), content) != content:
            raise InputError(
                f"{context.place}: it holds the session {state} {name!r} twice, and the copies "
                f"differ in {file}. Add only the one that is right."
            )
    for key in sorted(sessions):
        yield *key, sessions.pop(key)


def state_of(folder: str | None, context: Context) -> str:
    """The state that a folder is named for or, with no such folder, the one that the user gave."""
    if not (folder := folder or context.stated.state):
        raise InputError(
            f"{context.place}: these are roll calls, but no folder names their state. "
            "Give it with --state."
        )
    state = places.state_of(folder)
    if folder.lower() in _CONGRESS:
        cause = "these are the votes of Congress"
    elif state is None:
        cause = f"these are the votes of {folder!r}, which is not a state"
    elif context.stated.state not in (None, state):
        raise InputError(f"{context.place}: these are the votes of {state}. Leave out --state.")
    else:
        return state
    raise InputError(f"{context.place}: {cause}. Bring a session of a state's legislature.")


def document(content: bytes) -> Any:
    """The JSON of one roll call or person. Parsed, it takes many times its size."""
    if len(content) > _LARGEST_DOCUMENT:
        raise ValueError(f"it is over the limit of {_LARGEST_DOCUMENT // 10**6} MB")
    return json.loads(content)


@contextmanager
def without_titles_if_unread(context: Context) -> Iterator[None]:
    """A fault in the list of bills costs their titles, and not the votes."""
    try:
        yield
    except InputError:
        context.note("Some of its bills could not be read, so their roll calls have no title.")


@contextmanager
def laid_out_as(publisher: str, place: str) -> Iterator[None]:
    """Turn whatever a JSON document of another shape raises into a message."""
    try:
        yield
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        raise InputError(
            f"{place}: this is cut off, or is not laid out as {publisher} writes it "
            f"({type(error).__name__}: {str(error)[:80]}). Download it again."
        ) from error
