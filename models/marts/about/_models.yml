models:
  - name: states
    description: >
      The 50 states. One row for each state.
    data_tests:
      - unique_key:
          arguments: {columns: [state]}
      - row_count:
          arguments: {expected: 50}
    columns:
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: state_name
        data_type: varchar
        description: The state's name.
      - name: fips
        data_type: varchar
        description: The two-digit FIPS code, as text.
      - name: region
        data_type: varchar
        description: The Census region.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: map_row
        data_type: integer
        description: The state's row on a map of equal tiles, from 1 at the top.
      - name: map_column
        data_type: integer
        description: The state's column on that map, from 1 at the left.
      - name: icpsr
        data_type: integer
        description: The ICPSR state code, which Voteview and many political science datasets use.

  - name: source_files
    description: >
      Every stored file, with its publisher, its terms and whether it is used. One row for each path.
    data_tests:
      - unique_key:
          arguments: {columns: [path]}
    columns:
      - name: path
        data_type: varchar
        description: The path under `data/raw/`, or a seed's.
      - name: sha256
        data_type: varchar
        description: The SHA-256 of the file, or of a `.tar.gz` archive's content. Null for our own tally, which ships with the project.
      - name: publisher
        data_type: varchar
        description: Who published it, known from its hash or else its layout. Otherwise `Added by the user`.
      - name: terms
        data_type: varchar
        description: Its terms of use as far as we know them. Null where we know none, as for the user's own table.
      - name: publisher_page
        data_type: varchar
        description: The publisher's own page.
      - name: url
        data_type: varchar
        description: The address that `polarization fetch` uses. Null for a file that is not pinned.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: kind
        data_type: varchar
        description: What kind of file it is, such as `member_list`. Null if it could not be read, and in the sample.
      - name: origin
        data_type: varchar
        description: >
          `pinned`, `fetched`, `added`, `copied` into the folder by hand, or `shipped` with the project.
      - name: status
        data_type: varchar
        description: >
          `used`, `superseded` (other files give all that it holds) or `skipped`. A skipped file is no input, and is
          not in the manifest or the terms.
      - name: reason
        data_type: varchar
        description: Why it is superseded or skipped, in whole or in part.
      - name: stated
        data_type: varchar
        description: What was said of it when it came in, such as its year, as JSON.

  - name: build_info
    description: >
      What was built, when, and with which vars. One row.
    data_tests:
      - row_count:
          arguments: {expected: 1}
    columns:
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: built_at
        data_type: timestamp
        description: When the build started, in UTC.
      - name: version
        data_type: varchar
        description: The version of `polarization`.
      - name: study_release
        data_type: varchar
        description: The var of this name.
      - name: study_years
        data_type: varchar
        description: The var of this name, separated by commas.
      - name: score_year
        data_type: integer
        description: The var of this name.
      - name: feature_set
        data_type: varchar
        description: "`paper`, `selected`, or the listed features as JSON."
      - name: flag_tolerance
        data_type: double
        description: The var of this name.
      - name: min_correlation
        data_type: double
        description: The var of this name.
      - name: random_seed
        data_type: integer
        description: The var of this name.
      - name: repeated_splits
        data_type: integer
        description: The number of random splits drawn.
      - name: nowcast_release
        data_type: varchar
        description: The release that the nowcast extends.
      - name: nowcast_through
        data_type: integer
        description: The last year estimated.
      - name: nowcast_features
        data_type: varchar
        description: The features that entered the nowcast, as a JSON list. `[]` if none did.
      - name: fingerprint
        data_type: varchar
        description: >
          A hash of the version, the vars and every input file, as `manifest.json` lists them. Two
          exports with one fingerprint were built from the same things.
      - name: nowcast_later_rosters
        data_type: boolean
        description: A chamber with a later roster is estimated past `nowcast_through`.
      - name: edition
        data_type: varchar
        description: "`open` if built from only the files whose terms allow commercial reuse, or else `full`."

  - name: table_guide
    description: >
      Every public table that this build has, and which to start from. One row for each table_name.
    data_tests:
      - unique_key:
          arguments: {columns: [table_name]}
    columns:
      - name: table_name
        data_type: varchar
        description: The table's name.
      - name: subject
        data_type: varchar
        description: Its folder under `marts`, such as `nowcast` or `study`. For a model of your own, your project's name.
      - name: grain
        data_type: varchar
        description: What one row stands for. Null if the description has no sentence that starts "One row".
      - name: description
        data_type: varchar
        description: What the table holds.
      - name: is_start_here
        data_type: boolean
        description: Whether it is one of the few tables that answer most questions.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: key_columns
        data_type: varchar
        description: The columns that tell its rows apart, as a test checks in each build. Null for a table of one row.
