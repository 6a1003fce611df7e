"""Invented releases of Shor and McCarty's, served as Dataverse serves them."""

import json

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist

FILES = "/api/access/datafile/"
KNOWN = f"{FILES}10853698"


def as_tab(table):
    return table.to_csv(sep="\t", index=False).encode()


def member_table(sitting):
    """From rows of `st, st_id, name, party, np_score, year, chamber, district`."""
    sitting = sitting.assign(
        sat="1",
        flag=sitting.chamber + sitting.year.astype(str),
        seat=sitting.chamber.str[0] + "district" + sitting.year.astype(str),
    )
    people = sitting.groupby("st_id")[["name", "party", "st", "np_score"]].last()
    flags = sitting.pivot(index="st_id", columns="flag", values="sat")
    seats = sitting.pivot(index="st_id", columns="seat", values="district")
    return people.join([flags, seats]).reset_index().sort_values(["st", "st_id"])


def aggregate_table(sitting):
    """The figures that follow from the same rows."""
    rows = {}
    for (state, year, chamber), members in sitting.groupby(["st", "year", "chamber"]):
        scores, parties = members.np_score.to_numpy(), members.party.to_numpy()
        left, right = scores[parties == "D"], scores[parties == "R"]
        if min(len(left), len(right)) == 0:
            continue
        c, long = chamber[0], chamber[:3]
        row = rows.setdefault((state, year), {"st": state, "year": year})
        row[f"{c}_diffs"] = abs(np.median(right) - np.median(left))
        row[f"{c}_distance"] = pdist(scores[:, None]).mean()
        for name, own in {"dem": left, "rep": right, "chamber": scores}.items():
            row |= {f"{long}_{name}": np.median(own), f"{long}_{name}_mean": own.mean()}
            row |= {f"{c}_{name}_sd": own.std(), f"{long}_{name}_error": 0.03}
    return pd.DataFrame(rows.values())


def publish(server, month, aggregates=None, members=None):
    """List these tables, with those published before, under the publishers' names."""
    items = vars(server).setdefault("listed", [])
    for words, table in {"state aggregate": aggregates, "individual legislator": members}.items():
        if table is not None:
            name = f"shor mccarty 1993-2024 {words} data {month} release.tab"
            number = str(len(items) + 1)
            items.append(
                {"name": name, "file_id": number, "dataset_persistent_id": f"doi:{number}"}
            )
            server.answers[FILES + number] = [(200, as_tab(table))]
    server.answers["/api/search"] = [(200, json.dumps({"data": {"items": items}}).encode())]
