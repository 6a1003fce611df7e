select
    state::varchar as state,
    year::integer as year,
    chamber::varchar as chamber,
    democrats::integer as democrats,
    republicans::integer as republicans,
    others::integer as others,
    source_file::varchar as source_file,
    precedence::integer as precedence,
    {{ 'false' if target.name == 'sample' else 'coalesce(is_user_supplied, false)' }} as is_user_supplied
from {{ raw_input('seats', 'sample_seats') }}
{% if target.name not in ['sample', 'open'] %}
    union all
    -- The project's own tally carries the series on from 2022. Any file beats it.
    select
        state,
        year,
        chamber,
        democrats,
        republicans,
        others,
        'seeds/reference/ref_seat_tally.csv' as source_file,
        -1 as precedence,
        false as is_user_supplied
    from {{ ref('ref_seat_tally') }}
{% endif %}
