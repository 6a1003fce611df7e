models:
  - name: learn_term_ranks
    description: >
      Each member's rank in their party on one term's votes, with its bounds. One row for each year, and each
      member who sat in it and cast enough votes in the term. is_ordered says whether the party's order is steady.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, member_id]}
