exposures:
  - name: report
    label: The report
    type: dashboard
    description: exports/<target>/report.html, written from the exported tables after each whole build.
    owner: {name: The polarization contributors}
    depends_on:
      - ref('build_info')
      - ref('chamber_composition')
      - ref('chamber_polarization')
      - ref('chamber_rankings')
      - ref('feature_correlations')
      - ref('feature_importance')
      - ref('feature_values')
      - ref('model_comparisons')
      - ref('model_summary')
      - ref('nowcast_coverage')
      - ref('nowcast_summary')
      - ref('ols_coefficients')
      - ref('paper_comparison')
      - ref('per_head_correlations')
      - ref('source_files')
      - ref('state_year_panel')
      - ref('states')
      - ref('survey_prediction_scores')
      - ref('survey_predictions')
