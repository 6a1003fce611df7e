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
      The guess at each newcomer, and at anyone where member_id is null. One row for each
      member_release, scores_through, state, side and member_id.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, scores_through, state, side, "coalesce(member_id, '')"]}
      - holds:
          name: learn_guesses_holds_its_rules
          arguments:
            rules:
              - sd > 0 and chance between 0 and 1

  - name: learn_guess_models
    description: >
      The regression that guesses newcomers, and how its guesses err together. One row for each
      member_release and scores_through.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, scores_through]}

  - name: learn_backtest
    description: >
      A column of structs for each of: the model's estimates at past origins, the grades of their joint ranges, the
      newcomers' scores from votes, and what the user's features add.
    data_tests:
      - unique_key:
          arguments: {columns: [voted.release, voted.made_in, voted.year, voted.member_id]}
          config: {where: voted is not null}

  - name: learn_today
    description: >
      A column of structs for each of: each chamber's figures and draws, and each scored member's score and rank.
    data_tests:
      - unique_key:
          arguments: {columns: [members.member_id]}
          config: {where: members is not null}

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

  - name: learn_present_chambers
    description: >
      Estimates from seats and trends, for the years after the last published one. One row for each measure,
      state, chamber and year.
    data_tests:
      - unique_key:
          arguments: {columns: [measure, state, chamber, year]}
