"""What Open States' scrapers write: a JSON document for each roll call, with voters by name."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from polarization.sources import archives
from polarization.sources.kind import Rows
from polarization.sources.publishers import roll_calls, vote_files
from polarization.sources.publishers.roll_calls import OPTIONS, Session
from polarization.sources.tabular.context import Context

USED = r"(?:.*/)?(?:vote_event_[^/]+|[^/]+\.vote_event\.[^/]+)\.json"
# `_data/ny/` or `state:tn/`, whose colon Windows and macOS may replace.
_STATE = re.compile(rf"(?i)(?:^|/)(?:state[\W_])?([a-z]{{2}}|usa){vote_files.COPY}(?=/)")


@dataclass
class _Gathered:
    """A session's documents, which come in no order."""

    dates: list[str] = field(default_factory=list)
    chambers: list[str] = field(default_factory=list)
    names: dict[str, int] = field(default_factory=dict)
    labels: dict[str, list[Any]] = field(default_factory=lambda: defaultdict(list))
    votes: list[NDArray[np.int32]] = field(default_factory=list)

    def take(self, call: dict[str, Any]) -> None:
        cast = [
            (
                len(self.dates),
                self.names.setdefault(vote["voter_name"].strip(), len(self.names)),
                OPTIONS[vote["option"]],
            )
            for vote in call["votes"]
        ]
        if len(self.names) > vote_files.MOST_VOTERS:
            raise ValueError(f"its session has over {vote_files.MOST_VOTERS:,} voters")
        self.votes.append(np.array(cast, np.int32).reshape(-1, 3))
        self.dates.append(str(call["start_date"] or ""))
        body = re.search(r'"classification": *"(\w+)"', call["organization"] or "")
        self.chambers.append(body[1] if body else "")
        counts = {
            count["option"]: int(np.int32(count["value"])) for count in call.get("counts") or ()
        }
        said = {
            "bill": call.get("bill_identifier"),
            "question": call.get("motion_text"),
            "result": call.get("result"),
            "url": next((source.get("url") for source in call.get("sources") or ()), None),
            "stated_yeas": counts.get("yes"),
            "stated_nays": counts.get("no"),
        }
        for name, value in said.items():
            self.labels[name].append(value)

    def session(self, state: str, name: str, place: str) -> Session:
        positions, voters, choices = np.concatenate(self.votes).T.astype(np.int64)
        people = roll_calls.people_by_key(self.names, name=list(self.names))
        return Session(
            state,
            name,
            place,
            dates=pd.Series(self.dates, range(1, len(self.dates) + 1), dtype="str"),
            chambers=self.chambers,
            positions=positions,
            voters=people.voter.to_numpy()[voters],
            choices=choices,
            people=people,
            labels=self.labels,
        )


def read(path: Path, context: Context) -> Rows | None:
    if not archives.is_archive(path):
        return None
    sessions: dict[tuple[str, str], _Gathered] = defaultdict(_Gathered)
    for inner, content in archives.files(path, context.place, USED):
        state = vote_files.state_of([None, *_STATE.findall(inner)][-1], context)
        with vote_files.laid_out_as("Open States' scraper", f"{context.place}, {inner}"):
            call = vote_files.document(content)
            sessions[state, str(call["legislative_session"])].take(call)
    if not sessions:
        return None
    found = (sessions[key].session(*key, context.place) for key in sorted(sessions))
    return roll_calls.tables("openstates_scraped", found, context)


KINDS = (roll_calls.kind("openstates_scraped", "roll calls from Open States' scrapers", read),)
