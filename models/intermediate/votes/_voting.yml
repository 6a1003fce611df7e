models:
  - name: int_voting_members
    description: >
      The members who voted, by the member release in use. One row for each chamber, year and member. counted_party is
      the party that their votes count for, and is null in Nebraska or if they may have left it.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, member_id]}

  - name: int_party_doubts
    description: >
      The years in which a member may have left their party, with the file that gives them another. One row for each
      such member and year.
    data_tests:
      - unique_key:
          arguments: {columns: [member_id, year]}

  - name: int_merged_members
    description: Members whom a file of votes may not tell from a namesake. One row for each year and member.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, member_id]}

  - name: int_term_members
    description: Who sat in each year since votes begin, with its term. One row for each year and member.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, member_id]}

  - name: int_partial_years
    description: >
      Why a chamber's stored votes are not a whole year's, or null if nothing shows that. One row for each
      chamber and year with contested floor votes.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber]}

  - name: int_unordered_members
    description: Members whom no recent term's votes place within their party. One row for each.
    data_tests:
      - unique_key:
          arguments: {columns: [member_id]}
