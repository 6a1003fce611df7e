unit_tests:
  - name: shootings_are_counted_then_substituted
    description: >
      Repeats, small and disowned incidents are dropped; no row is zero inside a span; the Archive
      is scaled by 2 MSA incidents to its 4; and its half year is unknown.
    model: int_mass_shootings
    given:
      - input: ref('ref_states')
        rows: [{state: OH}, {state: UT}]
      - input: ref('ref_msa_repeats')
        rows: [{incident_id: 2}]
      - input: ref('stg_stanford_msa')
        format: csv
        rows: |
          incident_id,state,occurred_on,victims,meets_criteria,source_file,precedence
          1,OH,2015-01-01,3,true,msa,0
          2,OH,2015-01-01,3,true,msa,0
          3,OH,2015-02-01,2,true,msa,0
          4,UT,2015-03-01,9,false,msa,0
          5,OH,2015-06-30,4,true,msa,0
      - input: ref('stg_gun_violence_archive')
        format: csv
        rows: |
          incident_id,state,occurred_on,source_file,precedence
          1,OH,2015-01-02,gva,0
          2,OH,2015-02-02,gva,0
          3,UT,2015-03-02,gva,0
          4,UT,2015-06-30,gva,0
          5,UT,2015-07-01,gva,0
          6,UT,2016-05-01,gva,0
          6,OH,2016-05-01,added,2
          7,UT,2017-06-01,gva,0
    expect:
      format: csv
      rows: |
        state,year,value,method,source_file
        OH,2015,2,published,msa
        UT,2015,0,published,msa
        OH,2016,0.5,substituted,gva
        UT,2016,0,substituted,gva

  - name: the_last_file_wins_a_value_and_the_first_spells_its_feature
    model: int_observed_features
    given:
      - {input: ref('stg_acs'), rows: []}
      - {input: ref('stg_climate'), rows: []}
      - {input: ref('stg_religion'), rows: []}
      - {input: ref('int_mass_shootings'), rows: []}
      - input: ref('stg_own_features')
        format: csv
        rows: |
          state,year,feature,value,source_file,precedence
          OH,2015,Turnout,1,first,2
          OH,2016,Turnout,2,first,2
          OH,2016,TURNOUT,3,second,3
          OH,2016,Turnout %,4,second,3
    expect:
      format: csv
      rows: |
        year,feature,value,source_file
        2015,Turnout,1,first
        2016,Turnout,3,second
        2016,Turnout %,4,second

  - name: holes_are_interpolated_and_ends_carried
    model: int_filled_features
    given:
      - input: ref('ref_features')
        rows: [{feature: slow, carry_years: 1}]
      - input: ref('int_observed_features')
        format: csv
        rows: |
          state,year,feature,value,method,source_file
          OH,2012,slow,10,published,a
          OH,2015,slow,16,published,b
          OH,2012,own,1,published,c
          OH,2012,mass_shootings,1,published,d
          OH,2014,mass_shootings,3,substituted,e
    expect:
      format: csv
      rows: |
        year,feature,value,method,source_file
        2011,slow,10,carried,a
        2012,slow,10,published,a
        2013,slow,12,interpolated,a + b
        2014,slow,14,interpolated,a + b
        2015,slow,16,published,b
        2016,slow,16,carried,b
        2012,own,1,published,c
        2012,mass_shootings,1,published,d
        2014,mass_shootings,3,substituted,e

  - name: tied_values_share_a_rank
    description: The ranks of x are 1.5, 1.5, 3.5, 3.5, as are the house's and, reversed, the senate's.
    model: int_correlations
    given:
      - input: ref('int_study_rows')
        format: csv
        rows: |
          state,year,house,senate,is_study_row
          A,2013,0,4,true
          B,2013,0,4,true
          C,2013,4,0,true
          D,2013,4,0,true
          E,2013,9,9,false
      - input: ref('int_filled_features')
        format: csv
        rows: |
          state,year,feature,value
          A,2013,x,1
          B,2013,x,1
          C,2013,x,3
          D,2013,x,3
          E,2013,x,0
          A,2013,flat,1
          C,2013,flat,1
    expect:
      rows:
        - {chamber: house, feature: x, spearman: 1, n: 4}
        - {chamber: senate, feature: x, spearman: -1, n: 4}
        - {chamber: house, feature: flat, spearman: null, n: 2}
        - {chamber: senate, feature: flat, spearman: null, n: 2}
