name: polarization
version: "0.4.0"
profile: polarization
require-dbt-version: [">=1.11.0", "<1.12.0"]

flags:
  send_anonymous_usage_stats: false
  # Or a partial --select would run tests on tables that it did not build.
  indirect_selection: cautious

vars:
  # The Shor-McCarty release (YYYY-MM) that gives the study its labels. The paper used this one.
  study_release: "2018-07"
  # The years whose rows train and validate the survey models.
  study_years: [2013, 2014, 2015, 2016]
  # The year that the survey models predict.
  score_year: 2017
  # What feeds the survey models: `paper` (its nine), `selected` (those that reach
  # min_correlation in each fold's training rows) or a list of feature names.
  feature_set: paper
  # A feature is flagged as non-linear when Spearman minus Pearson reaches this.
  flag_tolerance: 0.05
  # A feature is selected when its |Pearson r| reaches this in either chamber.
  min_correlation: 0.1
  # Seeds every split, initial weight, tree and resample.
  random_seed: 0
  # How many random splits the audit draws. Null means 100, or 10 on the sample.
  repeated_splits: null
  # The release that the nowcast extends, and whose scale it is on. Null means the newest.
  nowcast_release: null
  # The last year to estimate. Null means this year.
  nowcast_through: null
  # Whether a chamber with a later roster, such as a list of winners, is estimated through that
  # roster's year. Null means yes, unless nowcast_through is given.
  nowcast_later_rosters: null
  # Features, built in or your own, that enter the nowcast as they were known at each origin.
  nowcast_features: []

on-run-start: "{{ start_build() }}"
on-run-end: "{{ finish_build(results) }}"

# A model is tagged with its subject, which is its folder. The study's tag also covers the common
# models and seeds that it reads, so `--select tag:study` builds it from nothing. For a later subject,
# add its parents: `--select +tag:votes`.
# A model that reads int_settings declares the vars that it uses, or is taken to use them all. A
# partial build is refused only if a table that it reads was built with other values of those.
# A model is `by_state` if each state's rows come from that state's rows alone. Only the states that
# have changed are then built again.
models:
  polarization:
    +materialized: kept_table
    staging:
      +schema: staging
      common:
        +tags: common
        stg_shor_mccarty: {+tags: study}
      study: {+tags: study}
      people: {+tags: people}
      votes:
        +tags: votes
        stg_roll_call_ids: &by_state {+meta: {by_state: true}}
        stg_roll_calls: *by_state
      nowcast: {+tags: nowcast}
    intermediate:
      +schema: intermediate
      common:
        +tags: common
        int_settings: {+tags: study}
      study:
        +tags: study
        # The study needs files that are not open. The open edition keeps only its table of features.
        +enabled: &not_open "{{ (target.name != 'open') | as_bool }}"
        int_filled_features: {+enabled: true}
        int_mass_shootings: {+enabled: true}
        int_observed_features: {+enabled: true}
        int_model_features: {+meta: {vars: [feature_set]}}
        int_study_features: {+meta: {vars: [feature_set]}}
        int_study_rows: {+meta: {vars: [feature_set, score_year, study_release, study_years]}}
      people:
        +tags: people
        int_later_members: *by_state
        int_listed_people: *by_state
        int_released_people: *by_state
        int_sitting_members: *by_state
        int_nowcast_settings:
          +meta: {vars: [nowcast_features, nowcast_later_rosters, nowcast_release, nowcast_through, random_seed]}
      votes:
        +tags: votes
        int_linked_voters: *by_state
        int_member_votes: *by_state
        int_merged_members: *by_state
        int_roll_call_labels: *by_state
        int_roll_calls: *by_state
        int_voters: *by_state
        int_voting_members: *by_state
      nowcast:
        +tags: nowcast
        int_chamber_years: *by_state
        int_entrant_cases: *by_state
        int_known_members: *by_state
        int_member_figures: *by_state
        int_member_scores: *by_state
        int_past_members: *by_state
        int_last_origin: {+meta: {vars: [nowcast_features, nowcast_release]}}
        int_nowcast_features: {+meta: {vars: [nowcast_features]}}
    learning:
      +schema: learning
      study:
        +tags: study
        +enabled: *not_open
        learn_flags: {+meta: {vars: [flag_tolerance, min_correlation]}}
        learn_model_comparisons: {+meta: {vars: [random_seed]}}
        learn_ols: {+meta: {vars: [feature_set, min_correlation, random_seed]}}
        learn_survey_models: {+meta: {vars: [feature_set, min_correlation, random_seed, repeated_splits]}}
      people: {+tags: people}
      votes: {+tags: votes}
      nowcast: {+tags: nowcast}
    marts:
      +contract: {enforced: true}
      +persist_docs: {relation: true, columns: true}
      study:
        +tags: study
        +enabled: *not_open
        features: {+enabled: true}
        feature_values: {+enabled: true}
        survey_predictions: {+meta: {vars: [score_year]}}
      audit:
        +tags: [audit, study]
        +enabled: *not_open
        survey_prediction_scores: {+meta: {vars: [study_release]}}
      people: {+tags: people}
      # The tag start_here marks a table in table_guide, and in the table reference. Keep to eight.
      votes:
        +tags: votes
        chamber_voting: {+tags: start_here}
        key_votes: *by_state
        legislator_voting: *by_state
        member_votes: *by_state
        roll_calls: *by_state
      nowcast:
        +tags: nowcast
        chamber_polarization: {+tags: start_here}
        chamber_turnover: {+tags: start_here, +meta: {by_state: true}}
        legislator_scores: {+tags: start_here, +meta: {by_state: true}}
        party_positions: {+tags: start_here, +meta: {by_state: true}}
        chamber_changes: *by_state
        chamber_draws: *by_state
        chamber_structure: *by_state
        seat_changes: *by_state
      research:
        +tags: research
        research_panel: {+tags: start_here}
        past_estimates: {+enabled: *not_open}
        past_estimate_scores: {+enabled: *not_open}
      about: {+tags: about}
      overview:
        +tags: overview
        chamber_overview: {+tags: start_here}
        national_polarization: {+tags: start_here}

# They test the SQL on rows of their own, so no real file can change their outcome.
unit_tests:
  +enabled: "{{ (target.name == 'sample') | as_bool }}"


seeds:
  polarization:
    # Or a seed that has gained a column would fail on a warehouse from an earlier version.
    +full_refresh: true
    reference:
      +schema: reference
      ref_states:
        +tags: [common, study]
        +column_types: {fips: varchar}
      ref_chamber_names: {+tags: overview}
      ref_chamber_sizes: {+tags: common}
      ref_election_calendar: {+tags: common}
      ref_seat_tally: {+tags: common, +enabled: *not_open}
      ref_acs_labels: {+tags: study}
      ref_acs_variables: {+tags: study}
      ref_features: {+tags: study}
      ref_msa_repeats: {+tags: study}
      ref_paper_figures: {+tags: study, +enabled: *not_open}
      ref_closing_months: {+tags: votes}
      ref_vote_sessions: {+tags: votes}
      ref_past_estimates: {+tags: research, +enabled: *not_open}
      ref_pinned_files: {+tags: about}
      ref_unpinned_terms: {+tags: about}
    sample:
      +schema: sample_inputs
      +enabled: "{{ (target.name == 'sample') | as_bool }}"
      sample_scores:
        +tags: [common, study]
        +column_types: {release: varchar}
      sample_files: {+tags: common}
      sample_seats: {+tags: common}
      sample_acs: {+tags: study}
      sample_archive: {+tags: study}
      sample_climate: {+tags: study}
      sample_msa: {+tags: study}
      sample_own: {+tags: study}
      sample_religion: {+tags: study}
      sample_link_overrules: {+tags: people}
      sample_member_scores: {+tags: people}
      sample_rosters: {+tags: people}
      sample_roll_calls: {+tags: votes}
      sample_roll_call_ids: {+tags: votes}
      sample_voters: {+tags: votes}
      sample_returns: {+tags: nowcast}
