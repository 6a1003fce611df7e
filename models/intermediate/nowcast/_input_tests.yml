unit_tests:
  - name: the_last_file_wins_and_nonpartisan_is_unknown
    model: int_seats
    given:
      - input: ref('ref_states')
        rows: [{state: NE, is_nonpartisan: true}, {state: OH, is_nonpartisan: false}]
      - input: ref('ref_chamber_sizes')
        rows:
          - {state: OH, chamber: house, first_year: 1975, seats: 99}
          - {state: WY, chamber: house, first_year: 1975, seats: 66}
          - {state: UT, chamber: house, first_year: 1975, seats: 76}
      - input: ref('int_roster_seats')
        format: csv
        rows: |
          state,year,chamber,democrats,republicans,others,source_file,precedence
          OH,2020,house,41,58,0,roster,1
          NE,2020,senate,9,20,20,roster,1
          WY,2020,house,8,56,0,wy.csv,1
      - input: ref('stg_seats')
        format: csv
        rows: |
          state,year,chamber,democrats,republicans,others,source_file,precedence,is_user_supplied
          OH,2020,house,40,59,0,pinned,0,false
          OH,2020,house,20,60,19,added,2,true
          OH,2020,house,30,,0,one_party,3,true
          NE,2020,senate,0,0,49,pinned,0,false
          WY,2020,house,9,55,0,wy.csv,1,true
          UT,2020,house,15,60,0,published,3,false
    expect:
      rows:
        - {state: OH, democrats: 20, democratic_share: 0.25, is_user_supplied: true, open_seats: 0}
        - {state: NE, democrats: null, democratic_share: null, is_user_supplied: false, open_seats: null}
        - {state: WY, democrats: 8, democratic_share: 0.125, is_user_supplied: true, open_seats: 2}
        - {state: UT, democrats: 15, democratic_share: 0.2, is_user_supplied: false, open_seats: null}

  - name: lean_is_the_two_party_share_in_whole_years_without_write_ins
    model: int_presidential_lean
    given:
      - input: ref('stg_presidential_returns')
        format: csv
        rows: |
          state,year,party,is_write_in,votes,source_file,precedence
          MD,2016,democrat,false,75,a,0
          MD,2016,republican,false,25,a,0
          MD,2016,republican,true,50,a,0
          UT,2016,democrat,false,25,a,0
          UT,2016,republican,false,75,a,0
          UT,2016,other,false,99,a,0
          OH,2016,democrat,false,10,one_party,2
          UT,2020,democrat,false,10,one_state,3
          UT,2020,republican,false,10,one_state,3
    expect:
      rows: [{state: MD, lean: 0.25}, {state: UT, lean: -0.25}]
