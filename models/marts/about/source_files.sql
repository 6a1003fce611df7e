select
    files.path,
    files.sha256,
    {% if target.name == 'sample' %}
        'Invented by polarization.sample' as publisher,
        'MIT' as terms,
    {% else %}
        coalesce(pinned.publisher, 'Added by the user') as publisher,
        pinned.terms,
    {% endif %}
    pinned.publisher_page,
    pinned.url
from {{ ref('stg_files') }} as files
left join {{ ref('ref_pinned_files') }} as pinned using (path, sha256)
{% if target.name != 'sample' %}
    union all
    select
        'seeds/reference/ref_seat_tally.csv' as path,
        null as sha256,
        'Our count of the members listed by Open States' as publisher,
        'CC0 1.0' as terms,
        'https://github.com/openstates/people' as publisher_page,
        null as url
{% endif %}
order by path
