unit_tests:
  - name: contested_floor_votes_are_counted_once
    description: >
      In a house of 9 and a senate of 4. Left out are a unanimous vote (2), a committee's (3), a large committee's
      (12), a joint session (5), one whose tally is unanimous (7), a clerk's test (16), and the next session's
      copy, with one voter under another number (15). Kept as repeats are the same split on the same day (4), and another publisher's copy of
      LegiScan's vote (11). Senate votes filed under the house or under no chamber are given away by ids (9) or
      surnames (10, 13).
    model: int_roll_calls
    given:
      - input: ref('ref_chamber_sizes')
        rows:
          - {state: OH, chamber: house, first_year: 1975, seats: 9}
          - {state: OH, chamber: senate, first_year: 1975, seats: 4}
      - input: ref('int_sitting_members')
        format: csv
        rows: |
          state,year,chamber,openstates_id,name
          OH,2024,senate,a,Al Ash
          OH,2024,senate,b,Bo Birch
          OH,2024,senate,c,Cy Cole
      - input: ref('stg_voters')
        format: csv
        rows: |
          state,publisher,voter,openstates_id,name
          OH,openstates,21,a,A
          OH,openstates,22,b,B
          OH,openstates,23,c,C
          OH,openstates,31,,ASH
          OH,openstates,32,,"Birch, B."
          OH,openstates,33,,Cy Cole
      - input: ref('int_roll_call_labels')
        format: sql
        rows: >
          select number::varchar as roll_call_id, 5 as stated_yeas, if(number = 7, 0, null) as stated_nays,
          if(number = 16, 'TESTING BILL for Training', 'Testing of wells') as title
          from range(17) as calls (number) where number != 2
      - input: ref('stg_roll_calls')
        format: csv
        rows: |
          state,publisher,session,roll_call,year,voted_on,chamber,yeas,nays,listed,roll_call_id,bill,has_dissent,is_picked
          OH,legiscan,s,1,2024,2024-03-01,house,"[1,2,3]","[4,5]",9,1,HB1,true,false
          OH,legiscan,s,2,2024,2024-03-01,house,"[1,2,3,4,5]",[],9,2,HB1,false,false
          OH,legiscan,s,3,2024,2024-03-01,house,"[1,2,3]",[4],9,3,HB1,true,false
          OH,legiscan,s,4,2024,2024-03-01,house,"[1,2,3]","[4,5]",9,4,HB1,true,false
          OH,legiscan,s,5,2024,2024-03-01,house,"[1,2,3,4,5,6,7]","[8,9,10,11]",13,5,HB1,true,false
          OH,legiscan,s,6,2024,2024-03-02,house,"[1,2,3]","[4,5]",9,6,HB1,true,false
          OH,legiscan,s,7,2024,2024-03-09,house,"[1,2,3,4]",[5],9,7,HB1,true,false
          OH,legiscan,s,16,2024,2024-03-10,house,"[1,2,3,4]",[5],9,16,HB1,true,false
          OH,legiscan,s,12,2024,2024-03-03,house,"[1,2,3,4]",[5],5,12,HB1,true,false
          OH,openstates,t,11,2024,2024-03-02,house,"[11,12,13]","[14,15]",9,11,HB1,true,false
          OH,openstates,t,8,2024,2024-06-01,house,"[11,12,13]","[14,15]",9,8,HB1,true,false
          OH,openstates,u,15,2024,2024-06-01,house,"[11,12,16]","[14,15]",9,15,HB1,true,false
          OH,openstates,t,9,2024,2024-04-01,house,"[21,22]",[23],4,9,HB1,true,false
          OH,openstates,t,10,2024,2024-04-02,house,[31],"[32,33]",4,10,HB1,true,false
          OH,openstates,t,13,2024,2024-04-03,,[31],"[32,33]",4,13,HB1,true,false
    expect:
      format: csv
      rows: |
        roll_call,chamber,times_recorded,is_telling
        1,house,2,true
        4,house,2,false
        6,house,1,true
        11,house,1,false
        8,house,1,true
        9,senate,1,true
        10,senate,1,true
        13,senate,1,true

  - name: a_member_votes_once_and_someone_on_both_sides_not_at_all
    description: Voters 1 and 2 are one member, and so are 3 and 4. Voter 6 is not linked.
    model: int_member_votes
    given:
      - input: ref('int_roll_calls')
        format: csv
        rows: |
          roll_call_id,state,year,chamber,publisher,yeas,nays
          a,OH,2024,house,openstates,"[1,2,3]","[4,5,6]"
      - input: ref('int_linked_voters')
        format: sql
        rows: >
          select 'r' as member_release, 'OH' as state, 2024 as year, 'house' as chamber, 'openstates' as publisher,
          voter, (voter + 1) // 2 as member_number from range(1, 6) as voters (voter)
    expect:
      rows:
        - {roll_call_id: a, yeas: "[1]", nays: "[3]"}

  - name: a_tally_and_a_motion_are_read_from_the_question
    description: Each has 3 yeas and 2 nays in its list. A tally that is far from that, or another motion's, is not taken.
    model: int_roll_call_labels
    given:
      - input: ref('stg_roll_calls')
        format: sql
        rows: >
          select question as roll_call_id, 'OH' as state, question, result, [1, 2, 3] as yeas, [4, 5] as nays, true as has_dissent,
          null::integer as stated_yeas, null::integer as stated_nays, null as bill, null as title, null as url
          from (values
            ('3rd Reading:Passed 4-2-1-0-0', 'passed'), ('Motion to table amendment', 'failed'),
            ('Veto Override', null), ('Amendment 2 lost (3-Y 2-N)', 'failed'), ('Passed as amended, Yeas 90 Nays 9', null),
            ('Rules suspended: Ayes 4 Nays 1, read three times', null)
          ) as calls (question, result)
    expect:
      format: csv
      rows: |
        question,motion,result,stated_yeas,stated_nays
        3rd Reading:Passed 4-2-1-0-0,passage,passed,4,2
        Motion to table amendment,other,,,
        Veto Override,override,,,
        Amendment 2 lost (3-Y 2-N),amendment,failed,3,2
        "Passed as amended, Yeas 90 Nays 9",passage,,,
        "Rules suspended: Ayes 4 Nays 1, read three times",passage,,,

  - name: thin_or_poorly_linked_votes_are_not_used
    description: Each reason in turn, and a year that just passes both limits.
    model: int_voting_chambers
    given:
      - input: ref('int_roll_calls')
        format: sql
        rows: >
          select 'OH' as state, year, 'house' as chamber, 'file' as source_file, true as is_telling
          from range(2021, 2025) as years (year), range(20) as calls (number)
          where (year, number) != (2022, 0)
      - input: ref('learn_voter_links')
        format: csv
        rows: |
          member_release,state,year,chamber,member_id,votes
          2023-04,OH,2021,house,a,75
          2023-04,OH,2021,house,,25
          2023-04,OH,2022,house,a,100
          2023-04,OH,2023,house,a,74
          2023-04,OH,2023,house,,26
          2023-04,OH,2024,house,,100
      - input: ref('int_sitting_members')
        format: csv
        rows: |
          member_release,state,year,chamber
          2023-04,OH,2021,house
          2023-04,OH,2022,house
          2023-04,OH,2023,house
    expect:
      format: csv
      rows: |
        year,share_linked,reason
        2021,0.75,
        2022,1,"Too few contested floor votes: 19, where 20 are needed."
        2023,0.74,"Too few votes could be linked to a member: 74%, where 75% are needed."
        2024,0,No roster or member release says who sat in this year.
