unit_tests:
  - name: a_hole_is_filled_by_elections_not_years
    model: int_fill_cases
    given:
      - input: ref('int_nowcast_settings')
        rows: [{nowcast_release: "2025-01"}]
      - input: ref('int_elections_seated')
        format: csv
        rows: |
          state,chamber,year,elections_seated
          OH,house,0,0
          OH,house,1,1
          OH,house,2,1
      - input: ref('int_published_quantities')
        rows:
          - {release: "2025-01", state: OH, chamber: house, measure: party_gap, year: 0, value: 0}
          - {release: "2025-01", state: OH, chamber: house, measure: party_gap, year: 2, value: 12}
          - {release: "2018-07", state: OH, chamber: house, measure: party_gap, year: 1, value: 5}
    expect:
      rows: [{year: 1, is_hole: true, filled: 11, straight_line: 6, actual: null}]

  - name: a_release_never_takes_scores_from_a_later_member_release
    model: int_member_releases
    given:
      - input: ref('int_published_scores')
        rows:
          - {release: "2018-07", year: 2016}
          - {release: "2023-04", year: 2020}
          - {release: "2025-01", year: 2022}
      - input: ref('int_sitting_members')
        rows:
          - {member_release: "2020-07", year: 2018, source: member_file}
          - {member_release: "2020-07", year: 2026, source: roster}
          - {member_release: "2025-01", year: 2022, source: member_file}
    expect:
      rows:
        - {release: "2018-07", lag: 0, member_release: null}
        - {release: "2023-04", lag: 2, member_release: "2020-07"}
        - {release: "2025-01", lag: 0, member_release: "2025-01"}
