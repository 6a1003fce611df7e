models:
  - name: member_links
    description: >
      Each person in the rosters, the earlier legislator whom they were found to be, and the evidence.
      One row for each member release, state, openstates_id and first_year. Empty without rosters.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state, openstates_id, first_year]}
      - holds:
          arguments:
            rules: ["(status = 'linked') = (person_id is not distinct from match_id)"]
    columns:
      - name: member_release
        data_type: varchar
        description: The member release (YYYY-MM) that the rosters were linked to, or `none`.
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: openstates_id
        data_type: varchar
        description: >
          The person's id in the roster. For a roster without ids, one made from the state and the name; for a
          later member release that serves as a roster, from its month and st_id.
      - name: first_year
        data_type: integer
        description: >
          The first roster that lists this person. An id that Open States handed on to a relative has a row
          for each holder.
      - name: last_year
        data_type: integer
        description: The last roster that lists this person.
      - name: name
        data_type: varchar
        description: The name in that last roster.
      - name: person_id
        data_type: varchar
        description: >
          Our id for the person. With a letter for the party, it is `member_id` in `legislator_scores`.
      - name: status
        data_type: varchar
        description: >
          `linked`; `doubtful` if someone came close but was not linked; or `new`. Both of the last two count
          as newcomers.
      - name: reason
        data_type: varchar
        description: The rule that made the link, or why it is doubtful.
      - name: match_id
        data_type: varchar
        description: The person_id of the match, or of the nearest miss. Null for a new person.
      - name: match_name
        data_type: varchar
        description: The match's name in the member release or the earlier roster.
      - name: surname_match
        data_type: varchar
        description: >
          `same`, `part` (of a compound surname), `spelling` (one letter apart) or `different`.
      - name: given_name_match
        data_type: varchar
        description: >
          `same`, `nickname`, `middle` (one goes by a middle name), `spelling`, `initial`, `unknown` or
          `different`.
      - name: seat_match
        data_type: varchar
        description: >
          `same seat`, `other district`, `other chamber`, or `unknown` where districts cannot be compared.
      - name: is_same_party
        data_type: boolean
        description: Whether the match ever sat for this party. Null where a party is unknown.
      - name: years_apart
        data_type: integer
        description: Years from the match's last year to this person's first. 0 if both are listed in one year.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: member_link_rates
    description: >
      How well linking works, measured on the last year that both a member release and a roster cover.
      One row for each member release and state that has such a year.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state]}
    columns:
      - name: member_release
        data_type: varchar
        description: The member release (YYYY-MM).
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: year
        data_type: integer
        description: The year of the roster.
      - name: members
        data_type: integer
        description: The people in that roster.
      - name: linked
        data_type: integer
        description: How many of them are linked to the member release.
      - name: share_linked
        data_type: double
        description: Linked over members, from 0 to 1.
      - name: linked_without_seats
        data_type: integer
        description: How many are linked in a trial that hides every chamber and district.
      - name: seats_compared
        data_type: integer
        description: How many of the trial's links have seats that can be compared.
      - name: seats_agreeing
        data_type: integer
        description: >
          How many of those sit in the same chamber and district in both files. The rest are false links, or
          errors of seat in a file.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
