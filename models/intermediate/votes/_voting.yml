models:
  - name: int_counted_voters
    description: >
      The voters of the years in which parties can be counted, linked through the member release in use. One row
      for each chamber, year, publisher and voter. term numbers the spells between the chamber's elections.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, publisher, voter]}

  - name: int_party_votes
    description: >
      The side that most of each party took. One row for each row of int_roll_calls. Null where the parties
      cannot be counted.
    data_tests:
      - unique_key:
          arguments: {columns: [state, publisher, session, roll_call]}

  - name: int_party_loyalty
    description: The party-line votes that each Democrat and Republican cast. One row for each year and member.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, member_id]}

  - name: int_term_members
    description: Who sat in each year since votes begin, with its term. One row for each year and member.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, member_id]}

  - name: int_partial_years
    description: >
      Why a chamber's stored votes are not a whole year's, or null if nothing shows that. One row for each
      chamber and year with contested floor votes.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber]}

unit_tests:
  - name: a_party_line_vote_sets_most_of_one_party_against_most_of_the_other
    description: >
      Three Democrats (1 to 3), two Republicans (4, 5) and an independent. One defector leaves a vote on party
      lines (1). Agreement (2), a tie (3) and a walkout (4) do not. A year without linked voters is unknown (5).
    model: int_party_votes
    given:
      - input: ref('int_counted_voters')
        format: sql
        rows: >
          select 'OH' as state, 2024 as year, 'house' as chamber, 'p' as publisher, voter,
          case when voter <= 3 then 'democratic' when voter <= 5 then 'republican' else 'other' end as party
          from range(1, 7) as voters (voter)
      - input: ref('int_roll_calls')
        format: csv
        rows: |
          state,year,chamber,publisher,session,roll_call,yeas,nays
          OH,2024,house,p,s,1,"[1,2]","[3,4,5,6]"
          OH,2024,house,p,s,2,"[1,2,4,5]","[3,6]"
          OH,2024,house,p,s,3,"[1,2,3,4]","[5,6]"
          OH,2024,house,p,s,4,"[1,2,3]",[6]
          OH,2023,house,p,s,5,"[1,2,3]","[4,5]"
    expect:
      format: csv
      rows: |
        roll_call,is_party_line
        1,true
        2,false
        3,false
        4,false
        5,
