models:
  - name: national_polarization
    description: >
      The median chamber, year by year. Filter on one measure. A year in which under 95% of the
      chambers have a value is left out, so the series starts later than some states' do, and one
      state's list of winners adds no year. One row for each year and measure.
    data_tests:
      - unique_key:
          arguments: {columns: [year, measure]}
      - holds:
          name: national_polarization_holds_its_rules
          arguments:
            rules:
              - (status = 'published') = (lower_80 is null)
              - coalesce(lower_95 <= lower_80 and upper_80 <= upper_95, true)
    columns:
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: value
        data_type: double
        description: >
          The median of the chambers, houses and senates together. Where any is estimated, it is the mean of
          `national_draws`, so it need not be the median of the values in `chamber_polarization`.
      - name: status
        data_type: varchar
        description: "`published` if every chamber's value is, `nowcast` if any is one, and otherwise `filled`."
      - name: lower_80
        data_type: double
        description: "{{ doc('lower_bound') }}"
      - name: upper_80
        data_type: double
        description: "{{ doc('upper_bound') }}"
      - name: lower_95
        data_type: double
        description: "{{ doc('lower_bound') }}"
      - name: upper_95
        data_type: double
        description: "{{ doc('upper_bound') }}"
      - name: chambers
        data_type: integer
        description: How many chambers have a value.
      - name: chambers_estimated
        data_type: integer
        description: How many of those values are our estimates.
      - name: chambers_projected
        data_type: integer
        description: How many of those estimates are projections, for a year with no roster.
      - name: is_projection
        data_type: boolean
        description: Whether most chambers are projected. For today's figure, take the last year that is not.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: has_rosters
        data_type: boolean
        description: Whether at most one chamber in twenty is projected. The report shows only these years.

  - name: national_parties
    description: >
      Each party's median member, averaged over the chambers that have both parties in every year. A year is left
      out if over one chamber in twenty is projected, or rests on seats alone. One row for each year and party.
    data_tests:
      - unique_key:
          arguments: {columns: [year, party]}
    columns:
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: party
        data_type: varchar
        description: "`democratic` or `republican`."
      - name: value
        data_type: double
        description: The average of the party's medians. Below zero is to the left.
      - name: status
        data_type: varchar
        description: "`published` if every chamber's value is, `nowcast` if any is one, and otherwise `filled`."
      - name: lower_80
        data_type: double
        description: "{{ doc('lower_bound') }}"
      - name: upper_80
        data_type: double
        description: "{{ doc('upper_bound') }}"
      - name: lower_95
        data_type: double
        description: "{{ doc('lower_bound') }}"
      - name: upper_95
        data_type: double
        description: "{{ doc('upper_bound') }}"
      - name: chambers
        data_type: integer
        description: How many chambers are averaged.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: national_changes
    description: >
      How the nation has changed from each earlier year to the latest that is not a projection, and how much of that
      is each party's. One row for each quantity and from_year.
    data_tests:
      - unique_key:
          arguments: {columns: [quantity, from_year]}
    columns:
      - name: quantity
        data_type: varchar
        description: >
          `party_gap` or `member_distance` in the median chamber. Or, in the average chamber, `democratic_median`,
          `republican_median` or `mean_party_gap`, which is the distance between those two.
      - name: from_year
        data_type: integer
        description: The earlier year.
      - name: year
        data_type: integer
        description: The latest year.
      - name: change
        data_type: double
        description: The latest figure less the earlier one.
      - name: lower_80
        data_type: double
        description: "{{ doc('lower_bound') }}"
      - name: upper_80
        data_type: double
        description: "{{ doc('upper_bound') }}"
      - name: lower_95
        data_type: double
        description: "{{ doc('lower_bound') }}"
      - name: upper_95
        data_type: double
        description: "{{ doc('upper_bound') }}"
      - name: share_of_change
        data_type: double
        description: >
          For a party's median, its share of the change in `mean_party_gap`, from 0 to 1. Null unless the 80% ranges show
          that both parties moved outward.
      - name: share_lower_80
        data_type: double
        description: The lower end of that share's 80% range. Null between published years.
      - name: share_upper_80
        data_type: double
        description: The upper end of that share's 80% range. Null between published years.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: national_draws
    description: >
      The nation's figures in each draw of `chamber_draws`. Use them to give a range to any national change. A published
      figure is the same in every draw. One row for each draw, year and quantity.
    data_tests:
      - unique_key:
          arguments: {columns: [draw, year, quantity]}
    columns:
      - name: draw
        data_type: integer
        description: As in `chamber_draws`.
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: quantity
        data_type: varchar
        description: >
          `party_gap` or `member_distance` in the median chamber, or `democratic_median` or `republican_median` in the
          average one.
      - name: value
        data_type: double
        description: The figure in this draw.
      - name: status
        data_type: varchar
        description: "`published` if every chamber's value is, `nowcast` if any is one, and otherwise `filled`."
      - name: chambers
        data_type: integer
        description: How many chambers it is taken over.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

unit_tests:
  - name: the_nation_is_the_median_in_each_draw
    description: C's own draws reach 9, but in that draw the median is B's published 3.
    model: national_draws
    given:
      - input: ref('int_national_years')
        format: csv
        rows: |
          year,measure
          2022,party_gap
          2023,party_gap
      - input: ref('int_series')
        format: csv
        rows: |
          state,year,chamber,measure,value,status
          A,2021,house,party_gap,1,published
          A,2022,house,party_gap,1,published
          B,2022,house,party_gap,2,published
          C,2022,house,party_gap,6,published
          A,2023,house,party_gap,1,published
          B,2023,house,party_gap,3,published
          C,2023,house,party_gap,5.5,nowcast
      - input: ref('chamber_draws')
        format: csv
        rows: |
          draw,state,year,chamber,party_gap
          1,C,2023,house,2
          2,C,2023,house,9
    expect:
      format: csv
      rows: |
        draw,year,value,status
        1,2022,2,published
        2,2022,2,published
        1,2023,2,nowcast
        2,2023,3,nowcast

  - name: a_party_has_a_share_only_where_both_clearly_moved_outward
    description: Since 2020 the Democrats moved 0.75 of 1. Since 2021 the Republicans' move may be none.
    model: national_changes
    given:
      - input: ref('int_national_years')
        rows: []
      - input: ref('national_draws')
        format: csv
        rows: |
          draw,year,quantity,value,status
          1,2020,democratic_median,-1,published
          2,2020,democratic_median,-1,published
          1,2020,republican_median,1,published
          2,2020,republican_median,1,published
          1,2021,democratic_median,-1,published
          2,2021,democratic_median,-1,published
          1,2021,republican_median,1.25,published
          2,2021,republican_median,1.25,published
          1,2022,democratic_median,-1.5,nowcast
          2,2022,democratic_median,-2,nowcast
          1,2022,republican_median,1.125,nowcast
          2,2022,republican_median,1.375,nowcast
    expect:
      format: csv
      rows: |
        quantity,from_year,change,share_of_change
        democratic_median,2020,-0.75,0.75
        republican_median,2020,0.25,0.25
        mean_party_gap,2020,1,
        democratic_median,2021,-0.75,
        republican_median,2021,0,
        mean_party_gap,2021,0.75,
