"""Invented legislators for a few of the sample's states."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist

from polarization.common.reference import SIDES, seed
from polarization.sources import chambers, spells
from polarization.sources.publishers import link_overrules, rosters

YEARS = range(1996, 2027)
_SIZES = {
    "AZ": {"house": 60, "senate": 30},
    "CO": {"house": 65, "senate": 35},
    "ME": {"house": 70, "senate": 35},
    "NM": {"house": 70, "senate": 42},
    "OR": {"house": 60, "senate": 30},
    "WI": {"house": 66, "senate": 33},
}
# Each is far enough from the others in spelling that no two people look like one.
_GIVEN = [
    *("Mock", "Dummy", "Sample", "Fictive", "Pretend", "Madeup", "Notional", "Phantom", "Specimen"),
    *("Placeholder", "Imaginary", "Synthetic", "Unreal", "Standin", "Example", "Invented"),
]
_THINGS = [
    *("Teapot", "Waffle", "Pickle", "Noodle", "Widget", "Turnip", "Kazoo", "Sprocket", "Muffin"),
    *("Doodle", "Gizmo", "Walrus", "Bagpipe", "Crayon", "Zeppelin", "Yoyo", "Igloo", "Quiche"),
    *("Haddock", "Lentil", "Origami", "Ukulele", "Vortex", "Eggnog", "Jigsaw", "Rhubarb"),
]
_ENDINGS = ("bot", "tron", "oid", "matic")
# The member release ends two years before the newest aggregate release, as the real one does.
_RELEASE, _SCORED_THROUGH = "2023-04", 2020
# When the average member of 2014 arrived.
_TYPICAL_ENTRY = 2006
_RETIRING, _SWITCHING, _PROMOTED = 0.2, 0.004, 0.4


def generate(rng: np.random.Generator, levels: pd.Series) -> pd.DataFrame:
    """Who sits in each seat in each year, with their true score.

    `levels` gives each state's distance from the centre to a party, as of about 2014.
    """
    states = [_State(rng, state, levels[state]) for state in _SIZES]
    return pd.concat([state.history() for state in states], ignore_index=True)


def seeds(people: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The member release and the rosters. As in the real files, no id ties the two together."""
    scored = people[people.year <= _SCORED_THROUGH]
    member = scored.groupby(["state", "person_id", "party"], sort=False).ngroup()
    released = scored[["state", "year", "party", "score", "chamber", "district"]].assign(
        release=_RELEASE,
        record_id=member.groupby(scored.state).rank(method="dense").astype(int),
        career_id=scored.person_id,
        name=scored.family_name + ", " + scored.given_name,
    )
    listed = people[people.year >= _SCORED_THROUGH].assign(
        id=people.openstates_id, as_of=people.year.astype(str) + f"-{rosters.COUNTED_ON}"
    )
    return {
        "member_scores": spells.from_years(released),
        "rosters": listed.reindex(columns=rosters.ROSTERS.names),
        "link_overrules": pd.DataFrame(columns=link_overrules.OVERRULES.names),
    }


def aggregates(people: pd.DataFrame) -> pd.DataFrame:
    """What the publishers would report of each chamber and year, indexed by those."""
    whole = people.groupby(chambers.KEY).score
    columns = {
        "chamber_median": whole.median(),
        "chamber_sd": whole.std(),
        "member_distance": whole.agg(lambda scores: pdist(scores.to_numpy()[:, None]).mean()),
    }
    for party in SIDES:
        scores = people[people.party == party].groupby(chambers.KEY).score
        columns[f"{party}_median"] = scores.median()
        columns[f"{party}_mean"] = scores.mean()
        columns[f"{party}_sd"] = scores.std()
    columns["party_gap"] = columns["republican_median"] - columns["democratic_median"]
    return pd.DataFrame(columns)


class _State:
    """One legislature, whose seats turn over at its elections."""

    def __init__(self, rng: np.random.Generator, state: str, level: float) -> None:
        self.rng, self.state = rng, state
        names = [(g, t + e) for g in _GIVEN for t in _THINGS for e in _ENDINGS]
        self.names = (names[i] for i in rng.permutation(len(names)))
        self.people = 0
        self.level = level
        # Each year's entrants are this much further out than the year before's, party by party.
        self.pace = dict(zip(SIDES, rng.normal(0.014, 0.008, 2), strict=True))
        self.leans = {chamber: rng.normal(0, 1, size) for chamber, size in _SIZES[state].items()}
        self.swing = 0.0

    def history(self) -> pd.DataFrame:
        rules = seed("election_calendar").query("state == @self.state")
        seats = {
            chamber: [self._entrant(lean, YEARS[0]) for lean in leans]
            for chamber, leans in self.leans.items()
        }
        rows = []
        for year in YEARS:
            voting = set(rules.chamber[(year - 1) % rules.cycle_years == rules.year_in_cycle])
            if voting and year > YEARS[0]:
                self._elect(seats, voting, year)
            rows += [
                {"state": self.state, "year": year, "chamber": chamber, "district": str(n), **who}
                for chamber, members in seats.items()
                for n, who in enumerate(members, 1)
            ]
        return pd.DataFrame(rows)

    def _elect(
        self, seats: dict[str, list[dict[str, object]]], voting: set[str], year: int
    ) -> None:
        self.swing = 0.6 * self.swing + self.rng.normal(0, 0.35)
        left_the_house = []
        for chamber in sorted(voting):
            for n, lean in enumerate(self.leans[chamber]):
                sitting, chance = seats[chamber][n], self.rng.random()
                if chance < _SWITCHING:
                    other = next(party for party in SIDES if party != sitting["party"])
                    score = round(SIDES[other] * self.rng.uniform(0.1, 0.4), 3)
                    seats[chamber][n] = sitting | {"party": other, "score": score}
                elif chance < _RETIRING and chamber == "house":
                    left_the_house.append(sitting)
                    seats[chamber][n] = self._entrant(lean, year)
                elif chance < _RETIRING:
                    is_promotion = left_the_house and self.rng.random() < _PROMOTED
                    seats[chamber][n] = (
                        left_the_house.pop() if is_promotion else self._entrant(lean, year)
                    )

    def _entrant(self, lean: float, year: int) -> dict[str, object]:
        party = "republican" if lean + self.swing + self.rng.normal(0, 0.5) > 0 else "democratic"
        extremity = self.level + self.pace[party] * (year - _TYPICAL_ENTRY)
        given, family = next(self.names)
        self.people += 1
        person = f"{self.state}{self.people:03}"
        return {
            "person_id": person,
            "name": f"{given} {family}",
            "given_name": given,
            "family_name": family,
            "party": party,
            "openstates_id": f"sample/{person}",
            "score": round(
                SIDES[party] * extremity
                + 0.15 * (lean - 0.7 * SIDES[party])
                + self.rng.normal(0, 0.22),
                3,
            ),
        }
