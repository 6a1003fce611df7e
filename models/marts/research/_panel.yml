models:
  - name: research_panel
    description: >
      The table to merge with your own data: every state's polarization up to the present, on the
      scale of one release, with standard errors, seats and the built-in features. Unknown is null.
      It is also exported for Stata, as `research_panel.dta`. One row for each state and year.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year]}
      - holds:
          name: research_panel_holds_its_rules
          arguments:
            rules:
              - state != 'NE' or (house_party_gap is null and mean_party_gap is not distinct from senate_party_gap)
              - mean_party_gap is null or 'nowcast' is distinct from senate_status or mean_party_gap_se > 0
              - is_estimated or coalesce(mean_party_gap_se, mean_member_distance_se) is null
    # A description's first sentence is the column's label in Stata, which allows 80 characters.
    columns:
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: state_name
        data_type: varchar
        description: The state's name.
      - name: fips
        data_type: varchar
        description: The two-digit FIPS code, as text.
      - name: icpsr
        data_type: integer
        description: The ICPSR state code.
      - name: region
        data_type: varchar
        description: The Census region.
      - name: release
        data_type: varchar
        description: The Shor-McCarty release whose scale every row is on, as YYYY-MM.
      - name: mean_party_gap
        data_type: double
        description: The mean of the house's and the senate's party gap. Null unless both are known. For Nebraska, its one chamber's.
      - name: mean_party_gap_se
        data_type: double
        description: The standard error of the mean party gap, from the joint draws. Null where no part of it is estimated.
      - name: mean_member_distance
        data_type: double
        description: The mean of the house's and the senate's member distance. Null unless both are known. For Nebraska, its one chamber's.
      - name: mean_member_distance_se
        data_type: double
        description: The standard error of the mean member distance, from the joint draws. Null where no part of it is estimated.
      - name: is_estimated
        data_type: boolean
        description: True if any gap or distance in this row is our estimate. Null if the row has none at all.
      - name: house_party_gap
        data_type: double
        description: The distance between the two parties' medians in the house. Null for Nebraska, which has no house.
      - name: house_party_gap_se
        data_type: double
        description: The standard error of the house's party gap. Null for a published value.
      - name: house_member_distance
        data_type: double
        description: The mean distance between any two members of the house.
      - name: house_member_distance_se
        data_type: double
        description: The standard error of the house's member distance. Null for a published value.
      - name: house_democratic_median
        data_type: double
        description: The median score of the house's Democrats (higher is more conservative).
      - name: house_democratic_median_se
        data_type: double
        description: The standard error of the house's Democratic median. In a published year, the publishers' own.
      - name: house_republican_median
        data_type: double
        description: The median score of the house's Republicans (higher is more conservative).
      - name: house_republican_median_se
        data_type: double
        description: The standard error of the house's Republican median. In a published year, the publishers' own.
      - name: house_median
        data_type: double
        description: The median score of the whole house (higher is more conservative).
      - name: house_median_se
        data_type: double
        description: The standard error of the house's median. In a published year, the publishers' own.
      - name: house_democrats
        data_type: integer
        description: Seats held by Democrats in the house.
      - name: house_republicans
        data_type: integer
        description: Seats held by Republicans in the house.
      - name: house_others
        data_type: integer
        description: Seats held by anyone else in the house.
      - name: house_status
        data_type: varchar
        description: Whether the house's party gap is `published`, `filled` or `nowcast`. The last two are our estimates.
      - name: house_distance_status
        data_type: varchar
        description: Whether the house's member distance is `published`, `filled` or `nowcast`. A chamber with one party can have a published distance and an estimated gap.
      - name: house_evidence
        data_type: varchar
        description: What the house's nowcast rests on (`votes`, `roster`, `seats` or `projection`). Null in other years.
      - name: senate_party_gap
        data_type: double
        description: The distance between the two parties' medians in the senate. Nebraska's one chamber is a senate.
      - name: senate_party_gap_se
        data_type: double
        description: The standard error of the senate's party gap. Null for a published value.
      - name: senate_member_distance
        data_type: double
        description: The mean distance between any two members of the senate.
      - name: senate_member_distance_se
        data_type: double
        description: The standard error of the senate's member distance. Null for a published value.
      - name: senate_democratic_median
        data_type: double
        description: The median score of the senate's Democrats (higher is more conservative).
      - name: senate_democratic_median_se
        data_type: double
        description: The standard error of the senate's Democratic median. In a published year, the publishers' own.
      - name: senate_republican_median
        data_type: double
        description: The median score of the senate's Republicans (higher is more conservative).
      - name: senate_republican_median_se
        data_type: double
        description: The standard error of the senate's Republican median. In a published year, the publishers' own.
      - name: senate_median
        data_type: double
        description: The median score of the whole senate (higher is more conservative).
      - name: senate_median_se
        data_type: double
        description: The standard error of the senate's median. In a published year, the publishers' own.
      - name: senate_democrats
        data_type: integer
        description: Seats held by Democrats in the senate. Null for Nebraska, which is nonpartisan.
      - name: senate_republicans
        data_type: integer
        description: Seats held by Republicans in the senate.
      - name: senate_others
        data_type: integer
        description: Seats held by anyone else in the senate.
      - name: senate_status
        data_type: varchar
        description: Whether the senate's party gap is `published`, `filled` or `nowcast`. The last two are our estimates.
      - name: senate_distance_status
        data_type: varchar
        description: Whether the senate's member distance is `published`, `filled` or `nowcast`. A chamber with one party can have a published distance and an estimated gap.
      - name: senate_evidence
        data_type: varchar
        description: What the senate's nowcast rests on (`votes`, `roster`, `seats` or `projection`). Null in other years.
      - name: moved_from_abroad
        data_type: double
        description: "{{ doc('moved_from_abroad') }}"
      - name: pct_climate_belief
        data_type: double
        description: "{{ doc('pct_climate_belief') }}"
      - name: mass_shootings
        data_type: double
        description: "{{ doc('mass_shootings') }}"
      - name: pct_disability
        data_type: double
        description: "{{ doc('pct_disability') }}"
      - name: pct_very_religious
        data_type: double
        description: "{{ doc('pct_very_religious') }}"
      - name: pct_bachelors
        data_type: double
        description: "{{ doc('pct_bachelors') }}"
      - name: pct_nonreligious
        data_type: double
        description: "{{ doc('pct_nonreligious') }}"
      - name: median_household_income
        data_type: double
        description: "{{ doc('median_household_income') }}"
      - name: pct_internet
        data_type: double
        description: "{{ doc('pct_internet') }}"
      - name: median_age
        data_type: double
        description: "{{ doc('median_age') }}"
      - name: population
        data_type: double
        description: "{{ doc('population') }}"
      - name: pct_poverty
        data_type: double
        description: "{{ doc('pct_poverty') }}"
      - name: pct_unemployed
        data_type: double
        description: "{{ doc('pct_unemployed') }}"
      - name: pct_veterans
        data_type: double
        description: "{{ doc('pct_veterans') }}"
      - name: pct_foreign_born
        data_type: double
        description: "{{ doc('pct_foreign_born') }}"
      - name: estimated_features
        data_type: varchar
        description: "{{ doc('estimated_features') }}"
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: house_democratic_spread
        data_type: double
        description: "The standard deviation of the house Democrats' scores. Estimated where the house's medians are."
      - name: house_republican_spread
        data_type: double
        description: "The standard deviation of the house Republicans' scores. Estimated where the house's medians are."
      - name: house_three_fifths_pivot_left
        data_type: double
        description: "The house's three-fifths pivot on the left, our estimate in every year. {{ doc('three_fifths_pivot_left') }} `chamber_structure` has its bounds."
      - name: house_three_fifths_pivot_right
        data_type: double
        description: "The house's three-fifths pivot on the right, our estimate in every year. {{ doc('three_fifths_pivot_right') }} `chamber_structure` has its bounds."
      - name: house_two_thirds_pivot_left
        data_type: double
        description: "The house's two-thirds pivot on the left, our estimate in every year. {{ doc('two_thirds_pivot_left') }} `chamber_structure` has its bounds."
      - name: house_two_thirds_pivot_right
        data_type: double
        description: "The house's two-thirds pivot on the right, our estimate in every year. {{ doc('two_thirds_pivot_right') }} `chamber_structure` has its bounds."
      - name: senate_democratic_spread
        data_type: double
        description: "The standard deviation of the senate Democrats' scores. Estimated where the senate's medians are."
      - name: senate_republican_spread
        data_type: double
        description: "The standard deviation of the senate Republicans' scores. Estimated where the senate's medians are."
      - name: senate_three_fifths_pivot_left
        data_type: double
        description: "The senate's three-fifths pivot on the left, our estimate in every year. {{ doc('three_fifths_pivot_left') }} `chamber_structure` has its bounds."
      - name: senate_three_fifths_pivot_right
        data_type: double
        description: "The senate's three-fifths pivot on the right, our estimate in every year. {{ doc('three_fifths_pivot_right') }} `chamber_structure` has its bounds."
      - name: senate_two_thirds_pivot_left
        data_type: double
        description: "The senate's two-thirds pivot on the left, our estimate in every year. {{ doc('two_thirds_pivot_left') }} `chamber_structure` has its bounds."
      - name: senate_two_thirds_pivot_right
        data_type: double
        description: "The senate's two-thirds pivot on the right, our estimate in every year. {{ doc('two_thirds_pivot_right') }} `chamber_structure` has its bounds."
