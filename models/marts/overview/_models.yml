models:
  - name: chamber_overview
    config: {tags: nowcast}
    description: >
      Each chamber today, in one wide row for a dashboard. It is for the chamber's last year that is not a
      projection, which can differ between chambers. One row for each state and chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber]}
      - holds:
          name: chamber_overview_holds_its_rules
          arguments:
            rules:
              - evidence is distinct from 'projection'
              - party_gap is not null or caution is not null
              - coalesce(rank <= chambers_ranked, party_gap is null)
    columns:
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: state_name
        data_type: varchar
        description: The state's name.
      - name: chamber_name
        data_type: varchar
        description: The chamber's proper name, such as Virginia House of Delegates.
      - name: year
        data_type: integer
        description: The chamber's last year that is not a projection.
      - name: as_of
        data_type: date
        description: The date that the year's roster shows. Null without a roster.
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: evidence
        data_type: varchar
        description: "{{ doc('evidence') }}"
      - name: party_gap
        data_type: double
        description: The points between the median Democrat and the median Republican. Null where a party has no seat.
      - name: party_gap_lower_80
        data_type: double
        description: The lower end of an estimated gap's 80% range.
      - name: party_gap_upper_80
        data_type: double
        description: Its upper end.
      - name: rank
        data_type: integer
        description: By party gap, among houses or among senates. 1 is the widest.
      - name: rank_lower_80
        data_type: integer
        description: The lower end of the rank's 80% range.
      - name: rank_upper_80
        data_type: integer
        description: Its upper end.
      - name: chambers_ranked
        data_type: integer
        description: How many chambers the rank is among.
      - name: change_10y
        data_type: double
        description: The party gap less that of ten years before. Null where either year has no gap.
      - name: change_10y_lower_80
        data_type: double
        description: The lower end of the change's 80% range.
      - name: change_10y_upper_80
        data_type: double
        description: Its upper end.
      - name: member_distance
        data_type: double
        description: The mean distance between any two members, in points.
      - name: member_distance_lower_80
        data_type: double
        description: The lower end of an estimated distance's 80% range.
      - name: member_distance_upper_80
        data_type: double
        description: Its upper end.
      - name: democrats
        data_type: integer
        description: Seats held by Democrats. Null if not known, as in Nebraska.
      - name: republicans
        data_type: integer
        description: Seats held by Republicans.
      - name: others
        data_type: integer
        description: Seats held by anyone else.
      - name: majority
        data_type: varchar
        description: "The party with over half of the filled seats: `democratic`, `republican` or `neither`. Null where the open seats could decide it. A coalition may govern instead."
      - name: share_scored
        data_type: double
        description: The share of members who have a published score or are placed by their votes, though some of those get no score of their own.
      - name: caution
        data_type: varchar
        description: What to know before quoting the party gap, from `chamber_cautions`. Null if nothing.
      - name: member_distance_caution
        data_type: varchar
        description: The same for member distance.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: open_seats
        data_type: integer
        description: The seats that are vacant or undecided.
      - name: furthest_left_id
        data_type: varchar
        description: >
          The `member_id` that the brief names as furthest left. Null unless the career's score and the term's votes
          agree, and nobody without a score may lie beyond.
      - name: furthest_right_id
        data_type: varchar
        description: The same for the right.

  - name: chamber_cautions
    config: {tags: nowcast}
    description: >
      What a reader must be told before quoting a row of `chamber_polarization`. The overview, the report and
      `polarization show` all print these. One row for each state, year, chamber, measure and kind.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, measure, kind]}
      - holds:
          name: chamber_cautions_holds_its_rules
          arguments:
            rules:
              - label is not null and caution is not null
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
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: position
        data_type: integer
        description: The order in which to print them, the gravest first.
      - name: kind
        data_type: varchar
        description: >
          `no_party` (the figure is a stand-in), `projection`, `small_party` (five seats or fewer), `filled`, `unscored`
          (most members, or most of one party), `old_votes` (none since before last year), `few_votes` (under 50 for the
          typical score), `untested` (no test has 30 such cases), `no_seats`, `supplied_seats`, `nonpartisan`, `open_seats` (they could decide the
          majority), `partial_votes` (the term's newcomers are scored on part of a year) or `large_offset` (a tenth of the
          figure or more is `carried_offset`). A kind that ends in `_at_start` concerns
          the year from which the ten-year change starts.
      - name: label
        data_type: varchar
        description: A few words, for a table's row.
      - name: caution
        data_type: varchar
        description: The caution, in full sentences.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
