unit_tests:
  - name: contested_floor_votes_are_counted_once
    description: >
      In a house of 9 and a senate of 4. Left out are an older copy of the session (0), a newer one that was made
      early (11), a unanimous vote (2), a committee's (3), a large committee's (12), a repeat (4), a joint session
      (5), and the other publisher's copy, dated days apart (7). Kept are the same split on another day (6), a month
      that only the other publisher has (8), and senate votes filed under the house or under no chamber, which ids
      (9) or surnames (10, 13) give away. LegiScan's one senate vote (14) gives way to another's three.
      The next session's copy, with one voter under another number (15), is left out too.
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
      - input: ref('stg_roll_calls')
        format: csv
        rows: |
          state,publisher,session,roll_call,year,voted_on,chamber,yeas,nays,listed,source_file,precedence
          OH,legiscan,s,0,2024,2024-02-01,house,"[1,2,3,4]",[5],9,old,0
          OH,legiscan,s,1,2024,2024-03-01,house,"[1,2,3]","[4,5]",9,new,1
          OH,legiscan,s,2,2024,2024-03-01,house,"[1,2,3,4,5]",[],9,new,1
          OH,legiscan,s,3,2024,2024-03-01,house,"[1,2,3]",[4],9,new,1
          OH,legiscan,s,4,2024,2024-03-01,house,"[1,2,3]","[4,5]",9,new,1
          OH,legiscan,s,5,2024,2024-03-01,house,"[1,2,3,4,5,6,7]","[8,9,10,11]",13,new,1
          OH,legiscan,s,6,2024,2024-03-02,house,"[1,2,3]","[4,5]",9,new,1
          OH,legiscan,s,12,2024,2024-03-03,house,"[1,2,3,4]",[5],5,new,1
          OH,legiscan,s,14,2024,2024-03-03,senate,"[41,42]",[43],4,new,1
          OH,legiscan,s,11,2024,2024-01-05,house,"[1,2,3]","[4,5]",9,early,3
          OH,openstates,t,7,2024,2024-03-05,house,"[11,12,13]","[14,15]",9,other,2
          OH,openstates,t,8,2024,2024-06-01,house,"[11,12,13]","[14,15]",9,other,2
          OH,openstates,u,15,2024,2024-06-01,house,"[11,12,16]","[14,15]",9,other,2
          OH,openstates,t,9,2024,2024-03-01,house,"[21,22]",[23],4,other,2
          OH,openstates,t,10,2024,2024-03-02,house,[31],"[32,33]",4,other,2
          OH,openstates,t,13,2024,2024-03-03,,[31],"[32,33]",4,other,2
    expect:
      format: csv
      rows: |
        roll_call,chamber,times_recorded
        1,house,2
        6,house,1
        8,house,1
        9,senate,1
        10,senate,1
        13,senate,1

  - name: thin_or_poorly_linked_votes_are_not_used
    description: Each reason in turn, and a year that just passes both limits.
    model: int_voting_chambers
    given:
      - input: ref('int_roll_calls')
        format: sql
        rows: >
          select 'OH' as state, year, 'house' as chamber, 'file' as source_file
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
