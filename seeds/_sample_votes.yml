seeds:
  - name: sample_roll_calls
    description: Invented roll calls for four of the states that have members.
    config:
      column_types: {yeas: varchar, nays: varchar}
  - name: sample_roll_call_ids
    description: Their ids.
  - name: sample_voters
    description: The invented members who cast them.
    config:
      column_types: {openstates_id: varchar, district: varchar, other_ids: varchar}
