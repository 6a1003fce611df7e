unit_tests:
  - name: a_true_switch_of_party_stands_and_a_rosters_error_does_not
    model: int_later_members
    given:
      - input: ref('int_released_people')
        format: csv
        rows: |
          member_release,state,year,chamber,record_id,person_id,party
          r,OH,2020,house,1,switched,democratic
          r,OH,2020,house,2,flickers,democratic
          r,OH,2020,house,3,flickers too,democratic
          r,OH,2020,house,4,leaves,democratic
      - input: ref('stg_seats')
        format: csv
        rows: |
          state,year,chamber,democrats,republicans
          IL,2021,house,1,0
          ME,2021,house,0,0
      - input: ref('int_listed_people')
        format: sql
        rows: |
          select
              'r' as member_release, state, 'house' as chamber, null as district, person_id,
              person_id as roster_id, 2020 as listed_from, null as openstates_id, 'f' as source_file,
              0 as precedence, false as is_from_release, null::date as as_of,
              2020 + n as year, starts[n] as since,
              case parties[n] when 'D' then 'democratic' when 'R' then 'republican' else 'other' end as party
          from (values
              ('OH', 'switched', 'RRR', []),
              ('OH', 'flickers', 'RD', []),
              ('OH', 'flickers too', 'RD', []),
              ('OH', 'leaves', 'R', []),
              ('LA', 'misentered', 'DRR', [null, null, '2021-01-08']),
              ('NH', 'dated', 'DRR', [null, '2022-02-08', '2020-12-07']),
              ('NC', 'undated', 'DRR', []),
              ('IL', 'no room', 'XRR', []),
              ('ME', 'room', 'XDD', [])
          ) as people (state, person_id, parties, starts), range(1, 4) as years (n)
          where n <= length(parties)
    expect:
      format: csv
      rows: |
        person_id,year,party
        switched,2021,republican
        switched,2022,republican
        switched,2023,republican
        flickers,2021,democratic
        flickers,2022,democratic
        flickers too,2021,democratic
        flickers too,2022,democratic
        leaves,2021,democratic
        misentered,2021,republican
        misentered,2022,republican
        misentered,2023,republican
        dated,2021,democratic
        dated,2022,republican
        dated,2023,republican
        undated,2021,democratic
        undated,2022,republican
        undated,2023,republican
        no room,2021,republican
        no room,2022,republican
        no room,2023,republican
        room,2021,other
        room,2022,democratic
        room,2023,democratic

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
