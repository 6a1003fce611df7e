models:
  - name: chamber_voting
    description: >
      How often the parties vote against each other. One row for every chamber and every year from the first with
      votes in any state, with nulls where we hold no contested floor vote. The share depends on what leaders let
      reach the floor, and is not the party gap. Compare only years that are not is_partial.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber]}
      - holds:
          name: chamber_voting_holds_its_rules
          arguments:
            rules:
              - coalesce(party_line_votes <= roll_calls, party_line_votes is null)
              - (roll_calls is null) = (is_partial is null)
              - state != 'NE' or party_line_votes is null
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
      - name: roll_calls
        data_type: integer
        description: >
          The contested floor votes: those with at least 2.5% on the losing side. Roll calls of one day in which the
          same members voted the same way count once.
      - name: party_line_votes
        data_type: integer
        description: >
          Those on which most of the Democrats who voted opposed most of the Republicans. Null for Nebraska, and
          where under 75% of the votes could be linked to a member.
      - name: first_vote_on
        data_type: date
        description: The day of the first of the roll_calls.
      - name: last_vote_on
        data_type: date
        description: The day of the last.
      - name: is_partial
        data_type: boolean
        description: >
          Whether we hold only a part of the year or a special session, as far as the dates and the number of votes
          show. A copy made in the last weeks of a session is not caught.
      - name: party_line_share
        data_type: double
        description: party_line_votes over roll_calls. Null with fewer than 20 roll calls.
      - name: partial_reason
        data_type: varchar
        description: Why the year is partial, in a sentence.
      - name: roll_calls_with_repeats
        data_type: integer
        description: >
          roll_calls, with each counted as often as the publisher records it. Publishers repeat some roll calls, and
          list one vote on a block of bills under each bill.
      - name: party_line_votes_with_repeats
        data_type: integer
        description: party_line_votes, counted in the same way.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: united_party_line_votes
        data_type: integer
        description: The party_line_votes on which three quarters of each party, or more, were on its own side.
      - name: larger_party
        data_type: varchar
        description: The major party whose members cast more of these votes.
      - name: larger_party_splits
        data_type: integer
        description: The roll_calls on which over a quarter of that party was on each side.
      - name: larger_party_losses
        data_type: integer
        description: The party_line_votes on which most of that party was on the side with fewer votes.

  - name: legislator_voting
    description: >
      How each member voted. One row for each row of legislator_scores, from the first year with votes in any
      state. The counts are the year's. The rank is estimated from the votes of the whole term, which is the years
      between two of the chamber's elections, so unlike a career's score it can show a member moving. Null for
      Nebraska, for members of neither major party, and where we have no votes of the member.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, member_id]}
      - holds:
          name: legislator_voting_holds_its_rules
          arguments:
            rules:
              - coalesce(votes_with_party <= party_line_votes, party_line_votes is null)
              - party_rank is null or party_rank between party_rank_lower_80 and party_rank_upper_80
              - party_rank is null or party_rank_upper_80 <= members_ranked
              - coalesce(party_line_votes <= votes_cast, party_line_votes is null)
              - later_party is null or votes_with_party is null
              - (votes_cast is null) <= (reason is not null)
              - state != 'NE' or coalesce(party_rank, party_line_votes) is null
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
        description: As in legislator_scores.
      - name: person_id
        data_type: varchar
        description: The same through a switch of party.
      - name: name
        data_type: varchar
        description: The member's name.
      - name: party
        data_type: varchar
        description: As in legislator_scores.
      - name: party_line_votes
        data_type: integer
        description: The year's party-line votes, as chamber_voting counts them, on which they voted yea or nay.
      - name: votes_with_party
        data_type: integer
        description: Those on which they sided with most of their own party.
      - name: share_with_party
        data_type: double
        description: votes_with_party over party_line_votes. Null with fewer than 20 of those.
      - name: term_first_year
        data_type: integer
        description: The first year after the chamber's last election.
      - name: party_rank
        data_type: integer
        description: >
          Their estimated place among the members_ranked, on this term's votes alone. 1 is furthest left, and those
          who voted alike share a rank. Null with fewer than 20 dividing_votes, with fewer than three members to rank,
          and where the votes do not put the party in a steady order.
      - name: party_rank_lower_80
        data_type: integer
        description: The lower end of the rank's 80% range.
      - name: party_rank_upper_80
        data_type: integer
        description: Its upper end.
      - name: members_ranked
        data_type: integer
        description: How many of the party's members in this chamber and year have a rank.
      - name: dividing_votes
        data_type: integer
        description: >
          The term's votes behind the rank: those that they cast when their own party was divided. Null without a
          rank.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: votes_against_both
        data_type: integer
        description: The counted votes on which they opposed most of the Democrats and most of the Republicans.
      - name: is_partial
        data_type: boolean
        description: Whether the chamber's year is partial, or they voted on under half of its counted roll calls.
      - name: votes_cast
        data_type: integer
        description: The year's counted roll calls on which member_votes has their yea or nay.
      - name: first_vote_on
        data_type: date
        description: The day of the first of those.
      - name: last_vote_on
        data_type: date
        description: The day of the last.
      - name: votes_against_party
        data_type: integer
        description: Those on which they opposed most of their own party, whatever the other party did.
      - name: united_party_line_votes
        data_type: integer
        description: Their party_line_votes on which three quarters of each party, or more, were on its own side.
      - name: united_votes_with_party
        data_type: integer
        description: Those on which they sided with their own party.
      - name: later_party
        data_type: varchar
        description: >
          The party that a later roster or a file of votes gives them, if they may have left this one during the
          year. Their loyalty and rank are then null.
      - name: reason
        data_type: varchar
        description: Why the counts, or those of loyalty, are null.
