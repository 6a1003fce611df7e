models:
  - name: stg_member_spells
    description: >
      Members' published scores. One row for each member release, state, record_id (the publishers' st_id)
      and unbroken run of years in a seat. career_id is their u_id, which a switcher's two records share.
      The years are null for a member whom the release scores but does not date.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state, record_id]}
          config: {where: first_year is null}
      - holds:
          arguments: {rules: ["record_id is not null", "first_year is null or first_year <= last_year"]}

  - name: stg_rosters
    description: >
      Every roster on disk. One row for each file and person; a user's roster may have no ids. as_of is the
      day that the roster shows: 1 May for an archive, the day of a fetch, and null where nothing says.
    data_tests:
      - holds:
          arguments: {rules: ["name is not null", "chamber in ('house', 'senate')"]}

  - name: stg_link_overrules
    description: >
      Corrections to links. One row for each file, member release and openstates_id. A null record_id
      means that the person is nobody in that release.
    data_tests:
      - unique_key:
          arguments: {columns: [source_file, member_release, openstates_id]}
