from polarization.people.identity import identify
from polarization.skipping.fits import fit_by_state


def model(dbt, session):
    dbt.config(materialized="kept_table")
    members, rosters = dbt.ref("int_linkable_members"), dbt.ref("int_roster_members")
    states = members.select("state").union(rosters.select("state"))
    overrules, names = dbt.ref("stg_link_overrules"), dbt.ref("learn_name_counts")
    return fit_by_state(identify, states, members, rosters, overrules, names)
