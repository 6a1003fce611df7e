"""The sample's roll calls, cast by its invented members."""

import json
from datetime import date, timedelta

import numpy as np
import pandas as pd
from scipy.special import expit

# State: its publisher, its first year with votes, and a chamber's roll calls in a year.
# New Mexico's are too few to use, and Maine and Wisconsin have none.
_PUBLISHED = {
    "AZ": ("legiscan", 2013, 40),
    "OR": ("legiscan", 2015, 40),
    "CO": ("openstates", 2021, 40),
    "NM": ("openstates", 2025, 8),
}
# How far a member's voting lies from their score, how sharply it decides a vote, and absences.
_QUIRK, _SHARPNESS, _ABSENT = 0.1, 7, 0.04
# Open States knows the others by name alone.
_WITH_ID = 0.8
_VERBS = ("license", "tax", "count", "repaint", "celebrate")
_THINGS = (
    *("kites", "gargoyles", "moon bridges", "teapots"),
    *("pet rocks", "sundials", "unicycles", "snow globes"),
)
_QUESTIONS = (
    *("Amendment 1", "Third reading", "Motion to table"),
    *("Final passage", "Amendment 2", "Veto override"),
)


def generate(rng: np.random.Generator, members: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Seeds by name, without their `sample_` prefix.

    `members` has a row for each member and year from 1996 to 2026: `state`, `year`, `chamber`,
    `district`, `person_id`, `name`, `given_name`, `family_name`, `party`, `openstates_id` and the
    true `score`.
    """
    roll_calls, voters = [], []
    for state, (publisher, first_year, count) in _PUBLISHED.items():
        sitting = members[(members.state == state) & (members.year >= first_year)]
        sitting = sitting.assign(voter=pd.factorize(sitting.person_id)[0])
        people = sitting.drop_duplicates("voter")
        quirks = rng.normal(0, _QUIRK, len(people))
        sitting["leaning"] = sitting.score + quirks[sitting.voter]
        session = {"state": state, "publisher": publisher, "session": "invented"}
        rows = [
            {"year": year, "chamber": chamber, **_roll_call(rng, voting, date(year, 2, 1))}
            for (year, chamber), voting in sitting.groupby(["year", "chamber"])
            for _ in range(count)
        ]
        roll_calls += [
            session | {"roll_call": n} | row | _labels(n, row, publisher == "legiscan")
            for n, row in enumerate(rows)
        ]
        has_id = (rng.random(len(people)) < _WITH_ID) & (publisher == "openstates")
        known = {"voter": people.voter, "openstates_id": people.openstates_id.where(has_id)}
        named = {"name": people.family_name + ", " + people.given_name, "party": people.party}
        voters.append(pd.DataFrame(session | known | named | {"district": None, "other_ids": "{}"}))
    calls = pd.DataFrame(roll_calls)
    lasting = calls.state + "-INVENTED-" + calls.roll_call.astype("str")
    ids = calls[[*session, "roll_call"]].assign(roll_call_id=lasting, is_picked=False)
    return {"roll_calls": calls, "roll_call_ids": ids, "voters": pd.concat(voters)}


def _labels(number: int, row: dict[str, object], has_tally: bool) -> dict[str, object]:
    """Two roll calls to a bill."""
    bill = number // 2 % 40
    yeas, nays = (len(json.loads(str(row[side]))) for side in ("yeas", "nays"))
    return {
        "bill": f"{str(row['chamber'])[0].upper()}B{bill + 1}",
        "title": f"An invented act to {_VERBS[bill % 5]} {_THINGS[bill % 8]}",
        "question": _QUESTIONS[number % len(_QUESTIONS)],
        "result": None if has_tally else "passed" if yeas > nays else "failed",
        "url": f"https://example.org/invented/{bill + 1}" if has_tally else None,
        "stated_yeas": yeas if has_tally else None,
        "stated_nays": nays if has_tally else None,
    }


def _roll_call(rng: np.random.Generator, voting: pd.DataFrame, opening: date) -> dict[str, object]:
    leaning, voter = voting.leaning.to_numpy(), voting.voter.to_numpy()
    divide = np.quantile(leaning, rng.uniform(0.05, 0.95))
    chance = expit(rng.choice([-1, 1]) * _SHARPNESS * (leaning - divide))
    is_yea, is_there = rng.random(len(voter)) < chance, rng.random(len(voter)) > _ABSENT
    yeas, nays = (",".join(map(str, np.sort(voter[side & is_there]))) for side in (is_yea, ~is_yea))
    day = opening + timedelta(days=int(rng.integers(100)))
    return {"voted_on": day, "yeas": f"[{yeas}]", "nays": f"[{nays}]", "listed": len(voter)}
