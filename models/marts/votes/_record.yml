models:
  - name: roll_calls
    description: >
      Every floor vote on which anyone dissented, in all the years that we hold. One row for each roll call.
      Lopsided votes and repeats are here too, with is_counted false. Titles and questions are their sources' words.
    data_tests:
      - unique_key:
          arguments: {columns: [roll_call_id]}
      - holds:
          name: roll_calls_hold_their_rules
          arguments:
            rules:
              - is_counted = (why_not_counted is null)
              - motion in ('passage', 'amendment', 'override', 'other')
              - url is null or regexp_matches(url, '(?i)^https?://')
              - coalesce(democratic_yeas + republican_yeas <= linked_yeas, is_party_line is null)
    columns:
      - name: roll_call_id
        data_type: varchar
        description: >
          The state, day and bill, and a code. It stays the same when you add other files, even one whose copy of
          the roll call takes the place of ours.
      - {name: state, data_type: varchar, description: "{{ doc('state') }}"}
      - {name: year, data_type: integer, description: "{{ doc('year') }}"}
      - {name: chamber, data_type: varchar, description: "{{ doc('chamber') }}"}
      - {name: voted_on, data_type: date, description: "The day that the source gives. Null where that is junk."}
      - {name: session, data_type: varchar, description: "The publisher's name for the session. Null for a plain table."}
      - name: bill
        data_type: varchar
        description: The bill's number, as in `HB69`. Numbers start again in each session.
      - {name: title, data_type: varchar, description: "The bill's title, which may be from before it was amended."}
      - name: question
        data_type: varchar
        description: >
          What was voted on, as it was recorded. Read it before you say what a vote meant: a yea to table a bill is
          a vote against the bill.
      - name: motion
        data_type: varchar
        description: >
          `passage`, `amendment`, `override` or `other`, told by rule from the question's words. Passage includes
          concurrence and conference reports. A question that does not say what it was is `other`.
      - name: result
        data_type: varchar
        description: "`passed` or `failed`, as the source says. Null if it says nothing, or the votes contradict it."
      - {name: url, data_type: varchar, description: "The source's address for the bill or the vote, if it has one."}
      - name: yeas
        data_type: integer
        description: The source's tally where is_sources_tally, and otherwise the members whom we could link.
      - {name: nays, data_type: integer, description: "The same for the nays."}
      - name: democratic_yeas
        data_type: integer
        description: >
          The Democrats' yeas in member_votes, without anyone who may have left the party that year. Null for
          Nebraska, and where under 75% of the year's votes could be linked to a member.
      - {name: democratic_nays, data_type: integer, description: "Their nays."}
      - {name: republican_yeas, data_type: integer, description: "The Republicans' yeas, counted in the same way."}
      - {name: republican_nays, data_type: integer, description: "Their nays."}
      - name: is_counted
        data_type: boolean
        description: Whether chamber_voting and legislator_voting count it.
      - name: is_party_line
        data_type: boolean
        description: Whether most of the Democrats who voted opposed most of the Republicans.
      - name: publisher
        data_type: varchar
        description: "`legiscan`, `openstates`, `openstates_archive`, `openstates_scraped`, or `table` for a user's own."
      - name: is_sources_tally
        data_type: boolean
        description: Whether yeas and nays are the source's own tally. A file's voters need not add up to it.
      - {name: linked_yeas, data_type: integer, description: "Its yeas in member_votes. Null if nobody could be linked."}
      - {name: linked_nays, data_type: integer, description: "Its nays there."}
      - name: why_not_counted
        data_type: varchar
        description: >
          `lopsided` (under 2.5% on the losing side), `repeat` (the same members voted the same way earlier that
          day) or `picked` (from a plain table that may not hold all of its days' votes). Only the last feed scores.
      - {name: source_file, data_type: varchar, description: "The file whose copy of it we use."}
      - {name: dataset, data_type: varchar, description: "{{ doc('dataset') }}"}

  - name: member_votes
    description: >
      Who voted which way. One row for each roll call and member who said yea or nay. A missing row is not an absence:
      the member may not have been linked, or been listed on both sides. It has no CSV file.
    config:
      meta: {csv: false}
    data_tests:
      - unique_key:
          arguments: {columns: [roll_call_id, member_id]}
          # A roll call is one state's.
          config: {meta: {by_state: true}}
    columns:
      - {name: roll_call_id, data_type: varchar, description: "As in roll_calls."}
      - {name: member_id, data_type: varchar, description: "As in legislator_scores."}
      - {name: state, data_type: varchar, description: "{{ doc('state') }}"}
      - {name: vote, data_type: varchar, description: "`yea` or `nay`."}
      - {name: year, data_type: integer, description: "{{ doc('year') }}"}
      - {name: chamber, data_type: varchar, description: "{{ doc('chamber') }}"}
      - {name: dataset, data_type: varchar, description: "{{ doc('dataset') }}"}

  - name: key_votes
    description: >
      The counted votes that most set a member apart from their party's middle. One row for each member, term and
      position, up to five, and one to a bill. Votes against most of the party come first, and then the party's closest
      splits. Within each, passage and overrides come before the rest. They are the exceptions, and not typical votes.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, term_first_year, member_id, position]}
    columns:
      - {name: state, data_type: varchar, description: "{{ doc('state') }}"}
      - {name: chamber, data_type: varchar, description: "{{ doc('chamber') }}"}
      - {name: term_first_year, data_type: integer, description: "The first year after the chamber's last election."}
      - {name: member_id, data_type: varchar, description: "As in legislator_scores."}
      - {name: position, data_type: integer, description: "From 1, the most telling."}
      - {name: roll_call_id, data_type: varchar, description: "As in roll_calls."}
      - {name: vote, data_type: varchar, description: "`yea` or `nay`."}
      - name: party_with_them
        data_type: integer
        description: >
          How many others of their party voted the same way. Null in Nebraska and for members of neither major party,
          who are set against the whole chamber.
      - {name: party_against_them, data_type: integer, description: "How many of their party voted the other way."}
      - {name: dataset, data_type: varchar, description: "{{ doc('dataset') }}"}

  - name: person_ids
    description: >
      Our people under other registers' ids, for merging. One row for each person, scheme and id, and a person can
      have several in one scheme. Our person_id and `shor_mccarty_st_id` hold only within one member release, and the
      publishers promise no more for `shor_mccarty_u_id`. The other schemes last across releases, so store one of those.
      Open States has handed a few ids on to a relative, and those stand for two people.
    data_tests:
      - unique_key:
          arguments: {columns: [person_id, scheme, id]}
    columns:
      - {name: person_id, data_type: varchar, description: "{{ doc('person_id') }}"}
      - name: scheme
        data_type: varchar
        description: >
          `openstates`, `legiscan`, `shor_mccarty_st_id` (unique within a state) or `shor_mccarty_u_id`; or, as
          LegiScan lists them, `ballotpedia`, `followthemoney`, `knowwho`, `opensecrets` or `votesmart`.
      - {name: id, data_type: varchar, description: "The id, as text."}
      - {name: dataset, data_type: varchar, description: "{{ doc('dataset') }}"}
