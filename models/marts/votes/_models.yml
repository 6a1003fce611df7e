models:
  - name: vote_coverage
    description: >
      Which roll calls were used, or why none were. One row for every chamber and every year from the first
      with votes in any state. Empty without votes. A year that is not used keeps what earlier years' votes
      showed.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber]}
      - holds:
          name: vote_coverage_holds_its_rules
          arguments:
            rules:
              - is_used = (reason is null)
              - not is_used or (roll_calls > 0 and bridge_members > 0)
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
      - name: source_file
        data_type: varchar
        description: The file that gave the most of these roll calls. Null if there are none.
      - name: roll_calls
        data_type: integer
        description: The contested floor votes in the stored files, each counted once.
      - name: share_linked
        data_type: double
        description: The share of their yeas and nays that were linked to a member.
      - name: correlation
        data_type: double
        description: >
          How well votes agree with published scores within the parties, among the bridge_members. Nebraska's
          is over the whole chamber. Null with fewer than five of them.
      - name: is_used
        data_type: boolean
        description: Whether this year's votes help to place the chamber's newcomers.
      - name: reason
        data_type: varchar
        description: Why they do not, in a sentence. Null if they do.
      - name: bridge_members
        data_type: integer
        description: >
          The members with a published score who voted in this year or the seven before. They tie the votes to
          the published scale.
      - name: ends_against_middle
        data_type: integer
        description: >
          How many of the roll_calls were set aside because a party's outer wing joined the other party
          against its own middle. Null where the votes were not examined.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
