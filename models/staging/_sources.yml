# Freshness is the age of the evidence, and not of the files: an old roster fetched today is old.
# The study's sources have none, since its years are fixed.
sources:
  - name: raw
    description: >
      The files in data/raw/, read and checked by polarization.sources. Each row carries its
      source_file, and the precedence that decides where files overlap.
    config:
      # On the target `open`, the plugin serves only the files whose terms allow commercial reuse.
      meta: {plugin: polarization, target: "{{ target.name }}"}
    tables:
      - name: shor_mccarty
        description: Every Shor-McCarty release, a row for each chamber and year.
        config: &release_freshness
          loaded_at_query: select strptime(max(release), '%Y-%m') from {{ this }}
          # The last three releases came 33 and 21 months apart.
          freshness:
            warn_after: {count: 1095, period: day}
      - name: member_scores
        description: Every Shor-McCarty member release, a row for each member's unbroken spell in one seat.
        config: *release_freshness
      - name: rosters
        description: Who sits in each chamber, from Open States' archives and current rosters.
        config:
          # The tenth newest state's. One list of winners must not make them all fresh, and a roster
          # that has not changed is not stored again.
          loaded_at_query: >
            select max(as_of, 10)[10]::timestamp
            from (select max(as_of) as as_of from {{ this }} group by state)
          freshness:
            warn_after: {count: 90, period: day}
            error_after: {count: 365, period: day}
      - name: link_overrules
        description: The user's corrections to the links between people. Empty until one is added.
      - name: roll_calls
        description: Every roll call in data/raw/votes/, with its yeas and its nays as lists of voters.
        config:
          # Keep it the only view: dbt-duckdb can fail if one thread adds a second as another connects.
          meta: {materialization: view}
          # The median state's last vote. Most legislatures meet for a few months of each year.
          loaded_at_query: >
            select quantile_disc(voted_on, 0.5)::timestamp
            from (select max(voted_on) as voted_on from {{ this }} group by state)
          freshness:
            warn_after: {count: 365, period: day}
            error_after: {count: 730, period: day}
      - name: roll_call_ids
        description: The roll calls of each file that stood when it came in, with their lasting ids.
        config:
          meta:
            # The others are for checking a new file, and are slow to copy.
            only_columns: [state, publisher, session, roll_call, roll_call_id, is_picked, source_file, precedence]
      - name: voters
        description: Who each voter is, a row for each session.
      - name: acs
        description: American Community Survey 1-year estimates, a row for each feature.
      - name: climate
        description: Yale's share of adults who think that global warming is happening.
      - name: religion
        description: Gallup's shares of very religious and nonreligious adults.
      - name: own_features
        description: Features from the user's own tables. Empty until one is added.
      - name: stanford_msa
        description: Stanford's Mass Shootings in America, a row an incident.
      - name: gun_violence_archive
        description: The Gun Violence Archive's incidents with four or more shot.
      - name: seats
        description: Seats by party in each chamber, as seated in each year.
      - name: presidential_returns
        description: Presidential votes, a row for each state, year and candidate.
        config:
          loaded_at_query: select make_timestamp(max(year), 11, 1, 0, 0, 0) from {{ this }}
          # Half a year after the next election.
          freshness:
            warn_after: {count: 1645, period: day}
      - name: files
        description: >
          Every stored file: its path, SHA-256 (a .tar.gz's by content), kind and origin, and whether it is used.
