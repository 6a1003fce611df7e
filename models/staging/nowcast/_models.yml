models:
  - name: stg_presidential_returns
    description: >
      Presidential votes, a row for each candidate's line on a ballot.
    data_tests:
      - holds:
          name: stg_presidential_returns_holds_its_rules
          arguments:
            rules:
              - votes >= 0 or votes is null
