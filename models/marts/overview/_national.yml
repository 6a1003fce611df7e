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
        description: The median of that year's values in `chamber_polarization`, houses and senates together.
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

unit_tests:
  - name: the_nation_is_the_median_in_each_draw_of_the_years_that_all_chambers_have
    description: >
      In 2023 the draws' medians are 2 and 3, though C's own draws reach 9. Only A has 2021 and 2025.
    model: national_polarization
    given:
      - input: ref('chamber_polarization')
        format: csv
        rows: |
          state,year,chamber,measure,value,status,evidence
          A,2021,house,party_gap,1,published,
          A,2022,house,party_gap,1,published,
          B,2022,house,party_gap,2,published,
          C,2022,house,party_gap,6,published,
          A,2023,house,party_gap,1,published,
          B,2023,house,party_gap,3,published,
          C,2023,house,party_gap,2.5,nowcast,votes
          A,2024,house,party_gap,1,nowcast,roster
          B,2024,house,party_gap,3,nowcast,projection
          C,2024,house,party_gap,5,nowcast,projection
          A,2025,house,party_gap,1,nowcast,roster
      - input: ref('chamber_draws')
        format: csv
        rows: |
          draw,state,year,chamber,party_gap
          1,C,2023,house,2
          2,C,2023,house,9
          1,A,2024,house,1
          1,B,2024,house,3
          1,C,2024,house,5
          1,A,2025,house,1
    expect:
      format: csv
      rows: |
        year,value,status,lower_80,chambers_estimated,is_projection
        2022,2,published,,0,false
        2023,2.5,nowcast,2.1,1,false
        2024,3,nowcast,3,3,true
