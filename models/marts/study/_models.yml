models:
  - name: features
    description: >
      What each feature is called and where it is used, the user's own included. One row for each
      feature.
    data_tests:
      - unique_key:
          arguments: {columns: [feature]}
    columns:
      - name: feature
        data_type: varchar
        description: "{{ doc('feature') }}"
      - name: label
        data_type: varchar
        description: A readable name. For a feature of the user's, its own name.
      - name: unit
        data_type: varchar
        description: What its values count or measure. Null for a feature of the user's.
      - name: is_built_in
        data_type: boolean
        description: True for the 15 features that come with the project.
      - name: is_paper_feature
        data_type: boolean
        description: True for the nine features that the paper's models use.
      - name: is_model_input
        data_type: boolean
        description: >
          True if this build's survey models use it, as fitted on the paper split. With
          `feature_set: selected`, other folds may choose otherwise; see `model_settings`.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: feature_values
    description: >
      Every value of every feature, and where it came from. One row for each state, year and
      feature.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, feature]}
      - holds:
          name: feature_values_holds_its_rules
          arguments:
            rules:
              - isfinite(value)
              - method in ('published', 'interpolated', 'carried', 'substituted')
              - source_file is not null
    columns:
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
        data_tests:
          - relationships:
              arguments: {to: ref('ref_states'), field: state}
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: feature
        data_type: varchar
        description: "{{ doc('feature') }}"
      - name: value
        data_type: double
        description: The value, in the feature's own unit.
      - name: method
        data_type: varchar
        description: "`published`, `interpolated`, `carried` from the nearest year, or `substituted` from another source."
      - name: source_file
        data_type: varchar
        description: The file that won. For an interpolated value, both ends' files, joined by " + ".
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: state_year_panel
    description: >
      Only for reproducing the paper: the 15 built-in features beside the labels of an old release,
      which by default end in 2016. For polarization up to the present, use `research_panel` or
      `chamber_overview`. Unknown is null. One row for each state and year.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year]}
      - holds:
          name: state_year_panel_holds_its_rules
          arguments:
            rules:
              - not is_study_row or house_polarization + senate_polarization > 0
              - coalesce(pct_internet, 0) between 0 and 100
              - coalesce(mass_shootings, 0) >= 0
    columns:
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: moved_from_abroad
        data_type: double
        description: "{{ doc('moved_from_abroad') }}"
      - name: pct_climate_belief
        data_type: double
        description: "{{ doc('pct_climate_belief') }}"
      - name: mass_shootings
        data_type: double
        description: "{{ doc('mass_shootings') }}"
      - name: pct_disability
        data_type: double
        description: "{{ doc('pct_disability') }}"
      - name: pct_very_religious
        data_type: double
        description: "{{ doc('pct_very_religious') }}"
      - name: pct_bachelors
        data_type: double
        description: "{{ doc('pct_bachelors') }}"
      - name: pct_nonreligious
        data_type: double
        description: "{{ doc('pct_nonreligious') }}"
      - name: median_household_income
        data_type: double
        description: "{{ doc('median_household_income') }}"
      - name: pct_internet
        data_type: double
        description: "{{ doc('pct_internet') }}"
      - name: median_age
        data_type: double
        description: "{{ doc('median_age') }}"
      - name: population
        data_type: double
        description: "{{ doc('population') }}"
      - name: pct_poverty
        data_type: double
        description: "{{ doc('pct_poverty') }}"
      - name: pct_unemployed
        data_type: double
        description: "{{ doc('pct_unemployed') }}"
      - name: pct_veterans
        data_type: double
        description: "{{ doc('pct_veterans') }}"
      - name: pct_foreign_born
        data_type: double
        description: "{{ doc('pct_foreign_born') }}"
      - name: estimated_features
        data_type: varchar
        description: "{{ doc('estimated_features') }}"
      - name: house_polarization
        data_type: double
        description: Not today's figure, and not the party gap. It is the paper's label, the house's `member_distance` in the old `study_release`. Use `research_panel.house_party_gap`.
      - name: senate_polarization
        data_type: double
        description: Not today's figure, and not the party gap. It is the paper's label, the senate's `member_distance` in the old `study_release`. Use `research_panel.senate_party_gap`.
      - name: is_study_row
        data_type: boolean
        description: True in a study year, with both labels and every feature that the models need.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: feature_correlations
    description: >
      Each feature's correlation with the label, over the study rows that have it. One row for each
      chamber and feature.
    data_tests:
      - unique_key:
          arguments: {columns: [chamber, feature]}
      - holds:
          name: feature_correlations_holds_its_rules
          arguments:
            rules:
              - coalesce(abs(pearson), 0) <= 1 + 1e-9
              - coalesce(abs(spearman), 0) <= 1 + 1e-9
    columns:
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: feature
        data_type: varchar
        description: "{{ doc('feature') }}"
      - name: pearson
        data_type: double
        description: Pearson's r. Null if the feature never varies.
      - name: spearman
        data_type: double
        description: Spearman's rho, with average ranks for ties.
      - name: n
        data_type: integer
        description: "{{ doc('n') }}"
      - name: is_flagged
        data_type: boolean
        description: "The paper's rule: `spearman - pearson` reaches `flag_tolerance`."
      - name: is_flagged_absolute
        data_type: boolean
        description: The same rule on absolute values, which also sees a decreasing relation.
      - name: is_selected
        data_type: boolean
        description: The absolute value of r reaches `min_correlation` in either chamber, over all study rows.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: validation_predictions
    description: >
      Every held-out prediction of the survey models and their baselines. One row for each design,
      fold, chamber, model, state and year.
    data_tests:
      - unique_key:
          arguments: {columns: [design, fold, chamber, model, state, year]}
      - holds:
          name: validation_predictions_holds_its_rules
          arguments:
            rules:
              - isfinite(predicted)
              - actual >= 0
    columns:
      - name: design
        data_type: varchar
        description: "{{ doc('survey_design') }}"
      - name: fold
        data_type: integer
        description: "{{ doc('fold') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('survey_model') }}"
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
        data_tests:
          - relationships:
              arguments: {to: ref('ref_states'), field: state}
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: actual
        data_type: double
        description: The published `member_distance` in `study_release`.
      - name: predicted
        data_type: double
        description: The prediction, from the fold's training rows alone.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: model_scores
    description: >
      Held-out error in each fold. `state_mean` and `last_value` count only the rows for which they
      exist. One row for each design, fold, chamber and model.
    data_tests:
      - unique_key:
          arguments: {columns: [design, fold, chamber, model]}
      - holds:
          name: model_scores_holds_its_rules
          arguments:
            rules:
              - rmse >= 0
              - n > 0
    columns:
      - name: design
        data_type: varchar
        description: "{{ doc('survey_design') }}"
      - name: fold
        data_type: integer
        description: "{{ doc('fold') }}"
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
      - name: rmse_equal_rows
        data_type: double
        description: The RMSE when the model fits only the rows that the network fits. Null for a baseline.

  - name: model_settings
    description: >
      What each fold chose inside its training rows. One row for each design, fold and chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [design, fold, chamber]}
      - holds:
          name: model_settings_holds_its_rules
          arguments:
            rules:
              - best_epoch between 1 and epochs_run
              - network_fit_rows + network_stopping_rows = training_rows
    columns:
      - name: design
        data_type: varchar
        description: "{{ doc('survey_design') }}"
      - name: fold
        data_type: integer
        description: "{{ doc('fold') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: training_rows
        data_type: integer
        description: The fold's training rows. OLS and the SVM fit them all, and the network only `network_fit_rows`.
      - name: features
        data_type: varchar
        description: The features that fed the models, separated by commas.
      - name: svm_c
        data_type: double
        description: The SVM's C.
      - name: svm_gamma
        data_type: double
        description: The SVM's gamma.
      - name: best_epoch
        data_type: integer
        description: The epoch whose weights the network kept.
      - name: epochs_run
        data_type: integer
        description: The epochs that the network trained for.
      - name: hit_epoch_cap
        data_type: boolean
        description: True if the cap on epochs, not convergence, ended training.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: network_fit_rows
        data_type: integer
        description: The training rows that the network's weights are fitted to.
      - name: network_stopping_rows
        data_type: integer
        description: The other training rows, which only choose the network's best epoch.

  - name: training_curves
    description: >
      The paper split's networks, epoch by epoch. One row for each chamber and epoch.
    data_tests:
      - unique_key:
          arguments: {columns: [chamber, epoch]}
      - holds:
          name: training_curves_holds_its_rules
          arguments:
            rules:
              - isfinite(training_loss + held_out_loss)
    columns:
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: epoch
        data_type: integer
        description: The epoch, from 1.
      - name: training_loss
        data_type: double
        description: Mean squared error over the epoch's batches, with dropout on.
      - name: held_out_loss
        data_type: double
        description: Mean squared error on the training rows set aside for early stopping.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: fitted_models
    description: >
      The paper split's models as plain numbers. Scoring reads them from here. One row for each
      chamber, model, parameter, feature and position.
    data_tests:
      - unique_key:
          arguments: {columns: [chamber, model, parameter, "coalesce(feature, '')", "coalesce(position, 0)"]}
      - holds:
          name: fitted_models_holds_its_rules
          arguments:
            rules:
              - isfinite(value)
    columns:
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('survey_model') }}"
      - name: parameter
        data_type: varchar
        description: "`scale_min`, `scale_max`, `intercept`; `coefficient`; `support_vector`, `dual_coefficient`, `gamma`, `cost`; `hidden_weight`, `hidden_bias`, `output_weight`."
      - name: feature
        data_type: varchar
        description: The input that the number belongs to, if any.
      - name: position
        data_type: integer
        description: The support vector or hidden unit, from 1, if any.
      - name: value
        data_type: double
        description: The number. All but the scales apply to min-max scaled features.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: wilcoxon_tests
    description: >
      The paper's two-sided tests between predictions on the paper split. They do not compare
      errors. One row for each chamber, model_a and model_b.
    data_tests:
      - unique_key:
          arguments: {columns: [chamber, model_a, model_b]}
      - row_count:
          arguments: {expected: 6}
      - holds:
          name: wilcoxon_tests_holds_its_rules
          arguments:
            rules:
              - p_value between 0 and 1
    columns:
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: model_a
        data_type: varchar
        description: The first model.
      - name: model_b
        data_type: varchar
        description: The second model.
      - name: statistic
        data_type: double
        description: Wilcoxon's W.
      - name: p_value
        data_type: double
        description: The two-sided p-value.
      - name: is_significant
        data_type: boolean
        description: The p-value is below 0.05.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: ols_coefficients
    description: >
      OLS on the paper split's training rows. One row for each chamber and term.
    data_tests:
      - unique_key:
          arguments: {columns: [chamber, term]}
      - holds:
          name: ols_coefficients_holds_its_rules
          arguments:
            rules:
              - coalesce(p_value, 0) between 0 and 1
    columns:
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: term
        data_type: varchar
        description: A feature, or `intercept` for the constant. A feature of that name is shown as `intercept (feature)`.
      - name: coefficient
        data_type: double
        description: The change in the label from the feature's lowest training value to its highest.
      - name: std_error
        data_type: double
        description: The plain standard error, which takes rows as independent.
      - name: p_value
        data_type: double
        description: The plain two-sided p-value.
      - name: clustered_std_error
        data_type: double
        description: The standard error clustered by state.
      - name: clustered_p_value
        data_type: double
        description: The two-sided p-value clustered by state.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: survey_predictions
    description: >
      The survey models' predictions of `member_distance` for `score_year`. One row for each state,
      year, chamber and model.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, model]}
      - holds:
          name: survey_predictions_holds_its_rules
          arguments:
            rules:
              - isfinite(predicted)
              - state != 'NE' or chamber = 'senate'
    columns:
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
        data_tests:
          - relationships:
              arguments: {to: ref('ref_states'), field: state}
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('survey_model') }}"
      - name: predicted
        data_type: double
        description: The prediction, on the scale of `study_release`.
      - name: is_best_model
        data_type: boolean
        description: This model had the chamber's lowest RMSE on the paper split.
      - name: actual
        data_type: double
        description: What the newest release published, on its own scale. Null if it has no value.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: paper_comparison
    description: >
      Every figure that the paper prints, beside ours. One row for each statistic, subject and
      chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [statistic, subject, chamber]}
      - row_count:
          arguments: {expected: 48}
    columns:
      - name: statistic
        data_type: varchar
        description: "`rows`, `features`, `pearson`, `rmse`, `wilcoxon_statistic` or `wilcoxon_p_value`."
      - name: subject
        data_type: varchar
        description: Which rows or features are counted, or the feature, model or pair of models.
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: paper_value
        data_type: double
        description: The paper's figure.
      - name: our_value
        data_type: double
        description: Ours. The paper's split is unpublished, so RMSEs and tests will differ.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
