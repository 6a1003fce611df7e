seeds:
  - name: sample_member_scores
    description: An invented member release for a few states, to 2020.
    config:
      column_types: {release: varchar, record_id: varchar, district: varchar}
  - name: sample_rosters
    description: Those states' invented rosters, from 2020 to 2026.
    config:
      column_types: {district: varchar, other_names: varchar, since: varchar, as_of: date}
  - name: sample_link_overrules
    description: Empty, since no user has corrected the sample's links.
    config:
      column_types: {member_release: varchar, openstates_id: varchar, record_id: varchar}
