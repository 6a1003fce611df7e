-- Where a release states no error for a party's median, it is given about the usual one.
select
    * exclude (source_file) replace (
        {% for name in ['democratic_error', 'republican_error', 'chamber_error'] %}
            coalesce({{ name }}, {{ size('usual_stated_error') }}) as {{ name }}{{ "," if not loop.last }}
        {% endfor %}
    )
from {{ ref('stg_shor_mccarty') }}
where coalesce(member_distance, party_gap) is not null
