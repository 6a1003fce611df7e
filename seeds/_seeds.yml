seeds:
  - name: ref_states
    description: >
      The 50 states, with their FIPS and ICPSR codes, Census regions and places on the report's tile map.
      is_nonpartisan marks Nebraska, whose one chamber is elected without parties.
  - name: ref_election_calendar
    description: >
      A chamber votes in the years where year % cycle_years = year_in_cycle, by today's rules and
      from general knowledge. A row for each such rule. classes is the number of groups into which
      staggered terms divide its seats, and 1 where all are up together. all_up_after_census marks the
      senates that elect every seat in years ending in 2. Where odd and even districts take turns,
      odd_districts_in is year % 4 in the years when the odd ones vote.
  - name: ref_features
    description: >
      The 15 built-in features: whether the paper uses each, the range that readers accept, and how
      many years a value may be carried past its series' ends.
  - name: ref_acs_variables
    description: >
      ACS variable ids, and the years for which each has been checked. A feature is the sum of its
      value rows, as a percentage of its base row if it has one.
  - name: ref_acs_labels
    description: The labels that make each feature, as patterns over polarization.sources.publishers.acs_labels.level.
  - name: ref_pinned_files
    description: >
      The files that `polarization fetch` brings, with their hashes, addresses and terms. A copy from
      second_url passes if the hash of the values that we read from it is values_sha256.
  - name: ref_msa_repeats
    description: The Stanford MSA CaseIDs that enter a 2016 incident for the second time.
  - name: ref_paper_figures
    description: Every figure that the paper prints. Its 180 rows and nine features count once a chamber.
  - name: ref_seat_tally
    description: >
      Our count of sitting members by party in the Open States people repository (CC0), as it stood
      on 1 May of each year from 2022, at the commit in the last column.
  - name: ref_unpinned_terms
    description: >
      The publisher and terms of a file that is not pinned, by its kind and, for a Shor-McCarty
      release, its month. A row with no release stands for any other month.
    config:
      column_types: {release: varchar}
  - name: ref_past_estimates
    description: >
      The estimates that each version of the project published, written by
      `python -m polarization.record`. Rows are added for a new version, and never changed.
    config:
      column_types: {version: varchar, made_on: date, release: varchar, fingerprint: varchar}
