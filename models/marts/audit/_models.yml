models:
  - name: model_summary
    description: >
      How each model does over a design's folds, and how often it wins. One row for each design,
      chamber and model.
    data_tests:
      - unique_key:
          arguments: {columns: [design, chamber, model]}
      - holds:
          name: model_summary_holds_its_rules
          arguments:
            rules:
              - win_share_with_baselines between 0 and 1
    columns:
      - name: design
        data_type: varchar
        description: "{{ doc('survey_design') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('survey_model') }}"
      - name: folds
        data_type: integer
        description: The number of folds in which the model predicts.
      - name: pooled_rmse
        data_type: double
        description: RMSE over the held-out rows of all folds.
      - name: median_rmse
        data_type: double
        description: The median of the folds' RMSEs.
      - name: rmse_p05
        data_type: double
        description: Their 5th percentile.
      - name: rmse_p95
        data_type: double
        description: Their 95th percentile.
      - name: win_share
        data_type: double
        description: The share of folds in which it is the best of the paper's three. Null for a baseline.
      - name: win_share_with_baselines
        data_type: double
        description: The share of folds in which it is the best of all.
      - name: paper_rmse
        data_type: double
        description: The paper's RMSE for this model. `repeated_split` only.
      - name: share_below_paper
        data_type: double
        description: The share of our splits with a lower RMSE than the paper's.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: pooled_rmse_equal_rows
        data_type: double
        description: "`pooled_rmse` when OLS and the SVM fit only the rows that the network fits. Null for a baseline."
      - name: win_share_equal_rows
        data_type: double
        description: "`win_share` when OLS and the SVM fit only the rows that the network fits."

  - name: model_comparisons
    description: >
      Whether one model errs less than another, on the rows that both predict. One row for each
      design, chamber, model_a and model_b.
    data_tests:
      - unique_key:
          arguments: {columns: [design, chamber, model_a, model_b]}
      - holds:
          name: model_comparisons_holds_its_rules
          arguments:
            rules:
              - lower_95 <= upper_95
    columns:
      - name: design
        data_type: varchar
        description: "{{ doc('survey_design') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: model_a
        data_type: varchar
        description: One of the paper's models.
      - name: model_b
        data_type: varchar
        description: Another, or a baseline.
      - name: n
        data_type: integer
        description: "{{ doc('n') }}"
      - name: rmse_a
        data_type: double
        description: The RMSE of `model_a`.
      - name: rmse_b
        data_type: double
        description: The RMSE of `model_b`.
      - name: rmse_difference
        data_type: double
        description: "`rmse_a - rmse_b`. Below zero, `model_a` errs less."
      - name: lower_95
        data_type: double
        description: "{{ doc('resampled_lower') }}"
      - name: upper_95
        data_type: double
        description: "{{ doc('resampled_upper') }}"
      - name: is_significant
        data_type: boolean
        description: The interval leaves out zero. Not corrected for the number of comparisons.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: feature_importance
    description: >
      Permutation importance on held-out rows, beside the OLS p-values. One row for each design,
      chamber, model and feature.
    data_tests:
      - unique_key:
          arguments: {columns: [design, chamber, model, feature]}
      - holds:
          name: feature_importance_holds_its_rules
          arguments:
            rules:
              - lower_95 <= upper_95
    columns:
      - name: design
        data_type: varchar
        description: "`repeated_split` or `unseen_state`."
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('survey_model') }}"
      - name: feature
        data_type: varchar
        description: "{{ doc('feature') }}"
      - name: rmse_increase
        data_type: double
        description: How much the held-out RMSE grows when the feature is shuffled.
      - name: lower_95
        data_type: double
        description: "{{ doc('resampled_lower') }}"
      - name: upper_95
        data_type: double
        description: "{{ doc('resampled_upper') }}"
      - name: ols_p_value
        data_type: double
        description: The feature's plain p-value in `ols_coefficients`.
      - name: ols_clustered_p_value
        data_type: double
        description: Its p-value clustered by state.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: survey_prediction_scores
    description: >
      The `score_year` predictions graded against the newest release, beside baselines. Empty until
      a release has that year. One row for each year, chamber and model.
    data_tests:
      - unique_key:
          arguments: {columns: [year, chamber, model]}
      - holds:
          name: survey_prediction_scores_holds_its_rules
          arguments:
            rules:
              - rmse >= 0
    columns:
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('survey_model') }}"
      - name: rmse
        data_type: double
        description: "{{ doc('rmse') }}"
      - name: n
        data_type: integer
        description: "{{ doc('n') }}"
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: per_head_correlations
    description: >
      What is left of the two count features once a state's size is taken out. One row for each
      chamber and feature.
    data_tests:
      - unique_key:
          arguments: {columns: [chamber, feature]}
    columns:
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: feature
        data_type: varchar
        description: "{{ doc('feature') }}"
      - name: pearson
        data_type: double
        description: The count's correlation with the label.
      - name: pearson_with_population
        data_type: double
        description: The count's correlation with population.
      - name: population_pearson
        data_type: double
        description: Population's correlation with the label.
      - name: per_head_pearson
        data_type: double
        description: The correlation of the count per head with the label.
      - name: n
        data_type: integer
        description: "{{ doc('n') }}"
      - name: partial_pearson
        data_type: double
        description: The count's correlation with the label, holding population fixed.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
