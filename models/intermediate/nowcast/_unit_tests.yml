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
