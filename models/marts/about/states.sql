select state, state_name, fips, region from {{ ref('ref_states') }}
order by state
