models:
  - name: learn_chamber_model
    description: >
      Estimates from seats and trends, for every release, origin by origin. One row for each
      release, measure, state, chamber, origin_year and year.
    data_tests:
      - unique_key:
          arguments: {columns: [release, measure, state, chamber, origin_year, year]}

  - name: learn_guesses
    description: >
      One row of lists: the guesses at newcomers, and how such guesses err.
    data_tests:
      - row_count:
          arguments: {expected: 1}

  - name: learn_backtest
    description: >
      One row of lists: the model's estimates at past origins, the grades of their joint ranges, the
      newcomers' scores from votes, and what the user's features add.
    data_tests:
      - row_count:
          arguments: {expected: 1}

  - name: learn_today
    description: >
      One row of lists: each chamber's figures and draws, and each scored member's score and rank.
    data_tests:
      - row_count:
          arguments: {expected: 1}

  - name: learn_series_draws
    description: >
      Draws of the estimates that have no members behind them. One row for each state, chamber, year
      and quantity.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, year, quantity]}

  - name: learn_nowcast_ratios
    description: >
      RMSE against another model's, with intervals. One row for each design, release, model,
      against, measure, graded and evidence.
    data_tests:
      - unique_key:
          arguments: {columns: [design, release, model, against, measure, graded, evidence]}
