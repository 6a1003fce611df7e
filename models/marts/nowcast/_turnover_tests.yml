unit_tests:
  - name: switchers_movers_and_holes_in_the_lists_are_told_apart
    description: >
      S switches party, M moves to the senate, R has another party for one year, H is missing for one,
      G goes and N comes. Nobody arrives in the first year or leaves after the last.
    model: seat_changes
    given:
      - input: ref('legislator_scores')
        format: csv
        rows: |
          state,year,chamber,person_id,member_id,party,current_score
          OH,1,house,S,S-D,democratic,-1
          OH,2,house,S,S-R,republican,1
          OH,3,house,S,S-R,republican,1
          OH,1,house,M,M-D,democratic,-1
          OH,2,senate,M,M-D,democratic,-1
          OH,1,senate,G,G-R,republican,2
          OH,1,house,R,R-R,republican,1
          OH,2,house,R,R-D,democratic,0
          OH,3,house,R,R-R,republican,1
          OH,1,house,H,H-D,democratic,-2
          OH,3,house,H,H-D,democratic,-2
          OH,3,house,N,N-D,democratic,
    expect:
      format: csv
      rows: |
        year,chamber,member_id,event,how,current_score
        2,house,S-D,left,switched party,-1
        2,house,S-R,arrived,switched party,1
        2,house,M-D,left,changed chamber,-1
        2,senate,M-D,arrived,changed chamber,-1
        2,senate,G-R,left,,2
        2,house,R-R,left,relisted,1
        2,house,R-D,arrived,relisted,0
        3,house,R-D,left,relisted,0
        3,house,R-R,arrived,relisted,1
        2,house,H-D,left,unlisted for a year,-2
        3,house,H-D,arrived,unlisted for a year,-2
        3,house,N-D,arrived,,
