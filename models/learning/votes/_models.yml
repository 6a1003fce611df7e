models:
  - name: learn_voter_links
    description: >
      The rows of int_voters, with the members found by name. linked_by gives the evidence for each link, and
      is null, like member_id, where there is none.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state, year, chamber, publisher, voter]}

  - name: learn_ideal_points
    description: >
      Where members stand on their chamber's own line. The span `pooled` has its votes of a year and
      the seven before, and `recent` those of them that came after the member release. One row for
      each member release, chamber, usable year, span and member who voted in it.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state, year, chamber, span, member_id]}
