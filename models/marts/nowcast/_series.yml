models:
  - name: chamber_polarization
    description: >
      Every chamber's polarization, from its first published year to the present, on one release's
      scale. A nowcast is the figure that the publishers would print if they ran their method today.
      Filter on one measure before you average. One row for each state, year, chamber and measure.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, measure]}
      - holds:
          name: chamber_polarization_holds_its_rules
          arguments:
            rules:
              - value >= 0
              - status in ('published', 'filled', 'nowcast')
              - status != 'published' or coalesce(lower_80, upper_80, lower_95, upper_95) is null
              - status = 'published' or (0 <= lower_95 and lower_95 <= lower_80 and lower_80 <= value)
              - status = 'published' or (value <= upper_80 and upper_80 <= upper_95)
              - (status = 'published') = (std_error is null)
              - (status = 'nowcast') = (evidence is not null)
              - coalesce(share_scored between 0 and 1, coalesce(evidence, 'seats') in ('seats', 'projection'))
    columns:
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
        data_tests:
          - relationships:
              arguments: {to: ref('ref_states'), field: state}
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: value
        data_type: double
        description: The published value or our estimate, in Shor-McCarty's ideology units.
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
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
      - name: revision_sd
        data_type: double
        description: The root mean square of what later releases did to published values of this age. Null with one release, and 0 for a nowcast, whose bounds allow for it.
      - name: has_seat_counts
        data_type: boolean
        description: Seats by party are known for this chamber and year. If not, a nowcast's bounds are wider.
      - name: release
        data_type: varchar
        description: The Shor-McCarty release whose scale the row is on, as YYYY-MM.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: std_error
        data_type: double
        description: The standard deviation of the row's draws in `chamber_draws`. Null for a published value.
      - name: evidence
        data_type: varchar
        description: "{{ doc('evidence') }}"
      - name: share_scored
        data_type: double
        description: The share of the year's members who have a published score or are placed by their votes, though some of those get no score of their own. For a projection, of those expected to sit. Null where no members are followed.
      - name: as_of
        data_type: date
        description: "{{ doc('as_of') }}"
      - name: carried_offset
        data_type: double
        description: "{{ doc('carried_offset') }}"
      - name: is_stand_in
        data_type: boolean
        description: One party has no seat, so there is no gap to measure. Do not quote the value.
      - name: rank
        data_type: integer
        description: Among that year's houses, or its senates, with 1 the widest. Null for a projection or a stand-in.
      - name: rank_lower_80
        data_type: integer
        description: The lowest number in the rank's 80% range. Null where all the chambers ranked are published.
      - name: rank_upper_80
        data_type: integer
        description: The highest number in that range.
      - name: change_10y
        data_type: double
        description: The value less that of ten years before. Null where either is missing or a stand-in.
      - name: change_10y_lower_80
        data_type: double
        description: The lower end of that change's 80% range. Null between two published values.
      - name: change_10y_upper_80
        data_type: double
        description: The upper end of that range.

  - name: chamber_rankings
    description: >
      Houses ranked among houses and senates among senates, each in its last year that is not a
      projection. Equal figures share a rank. One row for each state, chamber and measure.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, measure]}
      - holds:
          name: chamber_rankings_holds_its_rules
          arguments:
            rules:
              - coalesce(change_10y between change_10y_lower_80 - 0.01 and change_10y_upper_80 + 0.01, true)
              - rank_lower_80 >= 1 and rank_upper_80 <= 50
    columns:
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: value
        data_type: double
        description: The value in `chamber_polarization`.
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: lower_80
        data_type: double
        description: "{{ doc('lower_bound') }}"
      - name: upper_80
        data_type: double
        description: "{{ doc('upper_bound') }}"
      - name: rank
        data_type: integer
        description: The rank. 1 is the most polarized.
      - name: rank_lower_80
        data_type: integer
        description: The smallest rank in its 80% range.
      - name: rank_upper_80
        data_type: integer
        description: The largest rank in its 80% range.
      - name: change_10y
        data_type: double
        description: The value less that of ten years before. Null if the series is shorter.
      - name: change_10y_lower_80
        data_type: double
        description: Its lower 80% bound. Null if both ends are published.
      - name: change_10y_upper_80
        data_type: double
        description: Its upper 80% bound. Null if both ends are published.
      - name: shared_error_share
        data_type: double
        description: The share of error variance that all states share in a year, as the draws have it.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: chamber_composition
    description: >
      The seats and party medians behind each chamber's values. Nothing here is estimated. One row
      for each state, year and chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber]}
      - holds:
          name: chamber_composition_holds_its_rules
          arguments:
            rules:
              - coalesce(democrats + republicans, 1) between 1 and 1000
    columns:
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: democrats
        data_type: integer
        description: Democratic members. Null if unknown, as in Nebraska.
      - name: republicans
        data_type: integer
        description: Republican members. Null if unknown, as in Nebraska.
      - name: others
        data_type: integer
        description: Other members, without vacancies.
      - name: democratic_median
        data_type: double
        description: The Democrats' median ideology, in published years.
      - name: republican_median
        data_type: double
        description: The Republicans' median ideology, in published years.
      - name: source_file
        data_type: varchar
        description: The file that gave the seats.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: is_user_supplied
        data_type: boolean
        description: The seats come from a file that the user added.
      - name: open_seats
        data_type: integer
        description: The seats that are vacant or undecided. Null unless a roster or the user gives the year's seats.

  - name: party_positions
    description: >
      Where each party and the whole chamber stand, from left (below zero) to right. In an estimated
      year the two party medians differ by exactly the party gap. One row for each state, year,
      chamber and party.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, party]}
      - holds:
          name: party_positions_holds_its_rules
          arguments:
            rules:
              - (status = 'published') = (lower_80 is null)
              - status = 'published' or (lower_95 <= lower_80 and lower_80 <= median and std_error >= 0)
    columns:
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: party
        data_type: varchar
        description: "`democratic`, `republican`, or `all` for the whole chamber."
      - name: median
        data_type: double
        description: The median member's score, published or estimated.
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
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
      - name: std_error
        data_type: double
        description: For an estimate, its standard error. For a published median, the publishers' own error figure.
      - name: mean
        data_type: double
        description: The members' mean score, where the release gives it or we follow the members.
      - name: sd
        data_type: double
        description: The standard deviation of the members' scores, in the same years.
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
      - name: evidence
        data_type: varchar
        description: "{{ doc('evidence') }}"
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: as_of
        data_type: date
        description: "{{ doc('as_of') }}"
      - name: carried_offset
        data_type: double
        description: "{{ doc('carried_offset') }}"

  - name: chamber_draws
    description: >
      500 joint draws of every chamber and year that has an estimate, to carry its uncertainty into
      other work. A published value repeats in every draw. Spreads, pivots and overlap are null
      where no members are followed. One row for each draw, state, year and chamber.
    config: {meta: {csv: false}}
    data_tests:
      - unique_key:
          arguments: {columns: [draw, state, year, chamber]}
      - holds:
          name: chamber_draws_holds_its_rules
          arguments:
            rules:
              - coalesce(abs(republican_median - democratic_median - party_gap) < 0.01, true)
    columns:
      - name: draw
        data_type: integer
        description: The draw, from 1 to 500. Rows with one number belong together.
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: party_gap
        data_type: double
        description: The Republican median less the Democratic median.
      - name: member_distance
        data_type: double
        description: The mean distance between any two members.
      - name: democratic_median
        data_type: double
        description: The Democrats' median score.
      - name: republican_median
        data_type: double
        description: The Republicans' median score.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: democratic_spread
        data_type: double
        description: "{{ doc('democratic_spread') }}"
      - name: republican_spread
        data_type: double
        description: "{{ doc('republican_spread') }}"
      - name: three_fifths_pivot_left
        data_type: double
        description: "{{ doc('three_fifths_pivot_left') }}"
      - name: three_fifths_pivot_right
        data_type: double
        description: "{{ doc('three_fifths_pivot_right') }}"
      - name: two_thirds_pivot_left
        data_type: double
        description: "{{ doc('two_thirds_pivot_left') }}"
      - name: two_thirds_pivot_right
        data_type: double
        description: "{{ doc('two_thirds_pivot_right') }}"
      - name: share_in_overlap
        data_type: double
        description: "{{ doc('share_in_overlap') }}"

  - name: chamber_changes
    description: >
      How far each chamber and its parties have moved, up to its last year that is not a projection.
      A change is the estimate less the earlier figure, so it includes what the publishers would
      revise. One row for each state, chamber, quantity and span.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, quantity, span]}
    columns:
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: quantity
        data_type: varchar
        description: "`party_gap`, `member_distance`, `democratic_median` or `republican_median`."
      - name: span
        data_type: varchar
        description: "`since_published`, from the last published year, or `ten_years`."
      - name: from_year
        data_type: integer
        description: The year that the change starts from.
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: change
        data_type: double
        description: The value in `year` less that in `from_year`. For a median, a rise is a move to the right.
      - name: lower_80
        data_type: double
        description: The lower 80% bound. Null if both ends are published.
      - name: upper_80
        data_type: double
        description: The upper 80% bound. Null if both ends are published.
      - name: lower_95
        data_type: double
        description: The lower 95% bound. Null if both ends are published.
      - name: upper_95
        data_type: double
        description: The upper 95% bound. Null if both ends are published.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
