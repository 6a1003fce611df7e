"""One rule: work is skipped if its code, and the content of all that it reads, are as before.

`ledger` keeps what each piece of work was last done from. `queries` applies the rule to SQL models
and tests, `fits` to Python models, and `whole_build` to a build before dbt starts.
`warehouse/visits.py` applies it to a node before dbt compiles it.
"""
