models:
  - name: int_member_years
    description: >
      Members' published scores. One row for each member release, state, record_id, year and chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state, record_id, year, chamber]}

  - name: int_roster_members
    description: >
      The roster that stands for each chamber and year, once for each member release that it is linked
      to. One row for each member release, state, year, chamber and roster_id.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state, year, chamber, roster_id]}

  - name: int_linkable_members
    description: >
      What linking may know of a member release: names, parties and seats, and no score. One row for
      each member release, state, record_id, year and chamber. chamber is null for a member with no years.
    data_tests:
      - unique_key:
          name: int_linkable_members_has_its_key
          arguments: {columns: [member_release, state, record_id, year, "coalesce(chamber, '')"]}

  - name: int_listed_people
    description: >
      Each row of int_roster_members, with the person whom it proves to be. One row for each member
      release, state, year, chamber and roster_id.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state, year, chamber, roster_id]}

  - name: int_person_names
    description: >
      Every name that a person in the rosters has gone by, joined by "|". One row for each member release
      and person_id.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, person_id]}

  - name: int_released_people
    description: >
      Each row of int_member_years, with the person whose it is. One row for each member release,
      state, record_id, year and chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state, record_id, year, chamber]}

  - name: int_later_members
    description: >
      Who sits in the years after a member release, with the rosters' errors of party put right. One row
      for each member release, year and person_id: nobody sits twice in a year.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, year, person_id]}

  - name: int_sitting_members
    description: >
      Who sits in each chamber: from the member release for the years that it covers, and from rosters
      after them. One row for each member release, state, year, chamber and member_id. A member_id is one
      person in one party, so a switcher has two. score is that release's score for the member_id, if it
      has one. With rosters and no member release, member_release is 'none'. A year that is_from_release
      lists everyone who sat at any time in it, and so has twice whoever changed chamber or party.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state, year, chamber, member_id]}
      - holds:
          arguments: {rules: ["name is not null", "first_year <= year"]}

  - name: int_member_releases
    description: >
      The member release that extends each release, and its lag: the years by which the members'
      scores end before the release does. One row for each release.
    data_tests:
      - unique_key:
          arguments: {columns: [release]}

  - name: int_nowcast_settings
    description: >
      The nowcast's vars, resolved against the releases on disk, in one row. They choose whose
      votes are counted too, so they come before the votes.
    data_tests:
      - row_count:
          arguments: {expected: 1}

  - name: int_shown_release
    description: >
      The member release whose people the public tables show, and the one that gives their scores, if any. One row.
    data_tests:
      - row_count:
          arguments: {expected: 1}

  - name: int_named_people
    description: >
      Whose names show how common a name is: a release's members or, with no release, the rosters' people. One row
      for each member_release, state and id.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state, id]}
