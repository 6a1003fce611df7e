seeds:
  - name: ref_vote_sessions
    description: >
      The sessions that we use of the pinned Open States archive, a row for each. The archive is a
      whole repository. It is stored as two files, which `archive` names, and each is pinned by the
      content of its own sessions' folders alone.
    config:
      column_types: {session: varchar, archive: varchar}
    data_tests:
      - unique_key: {arguments: {columns: [state, session]}}
