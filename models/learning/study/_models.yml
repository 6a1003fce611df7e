models:
  - name: learn_flags
    description: >
      The correlations, flagged and selected. One row for each chamber and feature.
    data_tests:
      - unique_key:
          arguments: {columns: [chamber, feature]}

  - name: learn_survey_models
    description: >
      A column of structs for each of: predictions, settings, importance, parameters and curves.
    data_tests:
      - unique_key:
          arguments: {columns: [settings.design, settings.fold, settings.chamber]}
          config: {where: settings is not null}

  - name: learn_ols
    description: >
      OLS inference on the paper split. One row for each chamber and term.
    data_tests:
      - unique_key:
          arguments: {columns: [chamber, term]}

  - name: learn_wilcoxon
    description: >
      Wilcoxon tests on the paper split. One row for each chamber, model_a and model_b.
    data_tests:
      - unique_key:
          arguments: {columns: [chamber, model_a, model_b]}

  - name: learn_survey_predictions
    description: >
      The stored models' scores for the study and score rows. One row for each state, year, chamber
      and model.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, model]}

  - name: learn_model_comparisons
    description: >
      Differences of RMSE, with intervals. One row for each design, chamber, model_a and model_b.
    data_tests:
      - unique_key:
          arguments: {columns: [design, chamber, model_a, model_b]}
