"""Member releases and roster archives of invented people, as their publishers lay them out."""

import io
import tarfile
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import yaml

from polarization.sources import chambers

SYLLABLES = ["zab", "quim", "vorp", "klex", "jund", "frow", "plig", "snur", "twaz", "dreb"]


@dataclass(frozen=True)
class Person:
    state: str
    chamber: str
    district: int
    given: str
    family: str
    party: str
    score: float = 0.0
    # Keys that replace or join those of the person's YAML file.
    written: dict = field(default_factory=dict)

    @property
    def id(self):
        return f"ocd-person/{self.state}-{self.given}-{self.family}".lower()

    def but(self, **changes):
        return replace(self, **changes)


def legislature(state, year=2020):
    """A full house and senate. Odd districts are Democratic."""
    rng, people = np.random.default_rng(list(state.encode())), []
    for chamber in chambers.chambers_of(state):
        for district in range(1, chambers.size(state, chamber, year) + 1):
            family = "".join(SYLLABLES[int(digit)] for digit in f"{len(people):03}").title()
            side, party = (-1, "Democratic") if district % 2 else (1, "Republican")
            score = round(side * rng.uniform(0.3, 1.5), 3)
            people.append(Person(state, chamber, district, "Mock", family, party, score))
    return people


def release(by_year):
    """The publishers' wide table, from each year's people. A member's st_id is their place in it."""
    rows = {}
    for year, people in by_year.items():
        for p in people:
            row = rows.setdefault(
                (p.id, p.party),
                {"name": f"{p.family}, {p.given}", "party": p.party[0], "st": p.state}
                | {"st_id": len(rows) + 1, "u_id": p.id, "np_score": p.score},
            )
            row |= {f"{p.chamber}{year}": 1, f"{p.chamber[0]}district{year}": f"{p.district:03}"}
    return pd.DataFrame(rows.values()).sort_values("st", kind="stable", ignore_index=True)


def person_file(p):
    role = {"type": "lower" if p.chamber == "house" else "upper", "district": str(p.district)}
    return {
        "id": p.id,
        "name": f"{p.given} {p.family}",
        "given_name": p.given,
        "family_name": p.family,
        "email": "private@example.org",
        "party": [{"name": p.party}],
        "roles": [role],
        "offices": [{"address": "1 Private Road", "voice": "555-0100"}],
    } | p.written


def tar_gz(path, files, top="people-abc123"):
    with tarfile.open(path, "w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"{top}/{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return path


def roster_files(people):
    return {
        f"data/{p.state.lower()}/legislature/{n}.yml": yaml.dump(
            person_file(p), sort_keys=False, allow_unicode=True
        ).encode()
        for n, p in enumerate(people)
    }


def roster_archive(path, people):
    return tar_gz(path, roster_files(people))


def replaced(people, chamber, count, step=1):
    """With newcomers in the first `count` of every `step`th district of a chamber."""
    seats = range(1, count * step + 1, step)
    return [
        p.but(given="Novel", family=f"New{p.family[::-1].lower()}")
        if p.chamber == chamber and p.district in seats
        else p
        for p in people
    ]


def current_roster(people):
    """One state's CSV file, as Open States serves it."""
    return "id,name,current_party,current_district,current_chamber,email\n" + "".join(
        f"{p.id},{p.given} {p.family},{p.party},{p.district},{p.chamber},private@example.org\n"
        for p in people
    )
