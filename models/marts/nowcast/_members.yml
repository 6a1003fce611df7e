models:
  - name: legislator_scores
    description: >
      Who sat in each chamber, and their score if they have one. Nobody is given a guess, so do not
      take medians from this table: the unscored are not a fair sample, and can be most of one
      party. Use `party_positions` and `chamber_structure`. A member has one score in all years, so
      it cannot show who moved: `legislator_voting` can. Shor and McCarty's scores keep their
      publishers' terms. One row for each state, year, chamber and member_id.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, member_id]}
      - holds:
          name: legislator_scores_holds_its_rules
          arguments:
            rules:
              - (basis = 'none') = (score is null)
              - (basis = 'votes') = (score_sd is not null)
              - (current_score is null) = (reason is not null)
              - basis != 'none' or coalesce(current_score, party_rank) is null
              - not disagrees_with_term or (caution is not null and outermost is null)
              - coalesce(party_rank between party_rank_lower_80 and party_rank_upper_80, true)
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
      - name: member_id
        data_type: varchar
        description: One person in one party. Someone who switches party has two. It holds within one member release.
      - name: name
        data_type: varchar
        description: The name, as that year's source gives it.
      - name: party
        data_type: varchar
        description: "`democratic`, `republican` or `other`. Null if unknown, as for Nebraska's newer members."
      - name: district
        data_type: varchar
        description: The district.
      - name: first_year
        data_type: integer
        description: The first year in which our sources list this member_id.
      - name: openstates_id
        data_type: varchar
        description: The person's id at Open States, if a roster lists them.
      - name: score
        data_type: double
        description: From left (below zero) to right, on Shor and McCarty's scale. Null if `basis` is `none`.
      - name: score_sd
        data_type: double
        description: The standard error of a score from votes. Null for any other.
      - name: basis
        data_type: varchar
        description: "`published` by Shor and McCarty, estimated by us from `votes` to date, or `none`."
      - name: member_release
        data_type: varchar
        description: The member release whose scale the scores are on, as YYYY-MM. Null if there is none.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: person_id
        data_type: varchar
        description: "{{ doc('person_id') }}"
      - name: current_score
        data_type: double
        description: "{{ doc('current_score') }}"
      - name: current_sd
        data_type: double
        description: The standard error of `current_score`.
      - name: party_rank
        data_type: integer
        description: The place of `current_score` among the party's scored members in that chamber and year. 1 is furthest left. Members with the same score share the first of their places, as in 1, 2, 2, 4. Null outside the two parties, and where parties are unknown.
      - name: party_rank_lower_80
        data_type: integer
        description: The smallest rank in its 80% range.
      - name: party_rank_upper_80
        data_type: integer
        description: The largest rank in its 80% range.
      - name: roll_calls
        data_type: integer
        description: The contested floor votes behind `current_score` that came after the member release. Null if there are none.
      - name: last_vote_on
        data_type: date
        description: The day of the last of them.
      - name: reason
        data_type: varchar
        description: Why there is no `current_score`.
      - name: rank_from_outside
        data_type: integer
        description: "`party_rank`, counted from the party's outer end: 1 is furthest from the other party. Members who tie share it."
      - name: caution
        data_type: varchar
        description: >
          What to say beside the score: that the term's votes disagree with it, that the member may have changed
          party, or that it rests on part of a year.
      - name: first_vote_on
        data_type: date
        description: The day of the first of the `roll_calls`.
      - name: disagrees_with_term
        data_type: boolean
        description: >
          Whether the votes of that year's term alone put the member half the party away from `party_rank`, with
          their whole 80% range in the other half.
      - name: outermost
        data_type: varchar
        description: >
          `furthest` if the member has the chamber's outermost score on their party's side, the term's votes agree,
          and nobody without a score may lie beyond. `might_be` if either estimate allows that place and they do not
          disagree. Otherwise null.
      - name: is_from_partial_years
        data_type: boolean
        description: Whether the score is from votes alone, and we hold only a part of each of their years.

  - name: chamber_structure
    description: >
      Each party's spread, the majority's median, the veto pivots and the parties' overlap, from the
      draws of all members, scored or not. One row for each state, year, chamber and quantity.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, quantity]}
      - holds:
          name: chamber_structure_holds_its_rules
          arguments:
            rules:
              - (status = 'published') = (lower_80 is null)
              - quantity not like '%spread' or coalesce(lower_80, value) >= 0
              - coalesce(value between lower_80 and upper_80, true)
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
      - name: quantity
        data_type: varchar
        description: "`majority_median` (of the party with more seats, whoever governs; none where they are level or unknown), or one of `democratic_spread`, `republican_spread`, `three_fifths_pivot_left`, `three_fifths_pivot_right`, `two_thirds_pivot_left`, `two_thirds_pivot_right` and `share_in_overlap`, which `chamber_draws` defines."
      - name: value
        data_type: double
        description: The published value or our estimate.
      - name: lower_80
        data_type: double
        description: "{{ doc('lower_bound') }}"
      - name: upper_80
        data_type: double
        description: "{{ doc('upper_bound') }}"
      - name: status
        data_type: varchar
        description: "`published`, `filled` (worked out by us for a year that the release covers) or `nowcast`."
      - name: evidence
        data_type: varchar
        description: "{{ doc('evidence') }}"
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: seat_changes
    description: >
      Who left each chamber and who came, between two years that both have a roster. Someone who
      switches party leaves one and arrives in the other. One row for each state, year, chamber,
      member_id and event.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, member_id, event]}
    columns:
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: year
        data_type: integer
        description: The first year in which the member is there, or is gone.
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: member_id
        data_type: varchar
        description: As in `legislator_scores`.
      - name: event
        data_type: varchar
        description: "`left` or `arrived`."
      - name: name
        data_type: varchar
        description: The member's name.
      - name: party
        data_type: varchar
        description: "`democratic`, `republican` or `other`. Null if unknown."
      - name: district
        data_type: varchar
        description: The district that they left or took.
      - name: current_score
        data_type: double
        description: "{{ doc('current_score') }}"
      - name: current_sd
        data_type: double
        description: The standard error of `current_score`.
      - name: person_id
        data_type: varchar
        description: "{{ doc('person_id') }}"
      - name: how
        data_type: varchar
        description: >
          `switched party` or `changed chamber`, for someone who sits in both years. Two values are often
          faults in the sources, so check them before you print: `relisted` (under another party, and at
          some time back again) and `unlisted for a year`. Otherwise null.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: chamber_turnover
    description: >
      What those who left and came did to each party's median since the year before, apart from the
      re-scoring of those who stayed. Nebraska has no rows. One row for each state, year, chamber
      and party.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, party]}
      - holds:
          name: chamber_turnover_holds_its_rules
          arguments:
            rules:
              - scored_left <= members_left and scored_arrived <= members_arrived
              - coalesce(median_change between lower_80 and upper_80, true)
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
        description: "`democratic` or `republican`."
      - name: members_left
        data_type: integer
        description: How many left.
      - name: members_arrived
        data_type: integer
        description: How many came.
      - name: scored_left
        data_type: integer
        description: How many of those who left have a score.
      - name: scored_arrived
        data_type: integer
        description: How many of those who came have a score.
      - name: median_left
        data_type: double
        description: The median `current_score` of the scored who left.
      - name: median_arrived
        data_type: double
        description: The median `current_score` of the scored who came.
      - name: median_change
        data_type: double
        description: What the change of members, scored or not, did to the party's median. A rise is a move to the right.
      - name: lower_80
        data_type: double
        description: "{{ doc('lower_bound') }}"
      - name: upper_80
        data_type: double
        description: "{{ doc('upper_bound') }}"
      - name: rescoring_change
        data_type: double
        description: What giving last year's members their current scores did. All of it falls in the first estimated year. In a published year it holds only a change for which we know of no turnover.
      - name: total_change
        data_type: double
        description: "The two together: the change in `party_positions`. Null if the party has no members in one of the years."
      - name: status
        data_type: varchar
        description: "`published` if both years are, and otherwise `filled` or `nowcast`."
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

unit_tests:
  - name: nobody_is_furthest_who_ties
    description: >
      A and B tie at the left, though their scores differ in the last bits, and Y and Z at the right. In the
      senate nobody ties. The term's votes agree with the scores throughout.
    model: legislator_scores
    given:
      - input: ref('int_member_scores')
        format: csv
        rows: |
          state,year,chamber,member_id,party,current_score,party_rank,party_rank_lower_80,party_rank_upper_80
          OH,1,house,A,democratic,-2.000000000000001,1,1,2
          OH,1,house,B,democratic,-2,1,1,2
          OH,1,house,X,republican,1,1,1,1
          OH,1,house,Y,republican,2,2,2,3
          OH,1,house,Z,republican,2,2,2,3
          OH,1,senate,C,democratic,-2,1,1,1
          OH,1,senate,D,democratic,-1,2,2,2
      - input: ref('learn_term_ranks')
        format: csv
        rows: |
          state,year,chamber,member_id,is_ordered,members_ranked,party_rank,party_rank_lower_80,party_rank_upper_80
          OH,1,house,A,true,2,1,1,2
          OH,1,house,B,true,2,2,1,2
          OH,1,house,X,true,3,1,1,1
          OH,1,house,Y,true,3,2,2,3
          OH,1,house,Z,true,3,2,2,3
          OH,1,senate,C,true,2,1,1,1
          OH,1,senate,D,true,2,2,2,2
      - {input: ref('legislator_voting'), rows: []}
    expect:
      format: csv
      rows: |
        member_id,rank_from_outside,outermost
        A,1,might_be
        B,1,might_be
        X,3,
        Y,1,might_be
        Z,1,might_be
        C,1,furthest
        D,2,
