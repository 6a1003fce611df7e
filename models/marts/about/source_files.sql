with files as (
    select * from {{ ref('stg_files') }}
),

pinned as (
    select * from {{ ref('ref_pinned_files') }}
),

-- A file that is not pinned may still be a known publisher's, by its kind and its release.
-- But anyone may type a list under the headers of Open States' roster.
recognised as (
    select files.path, known.publisher, known.publisher_page, known.terms
    from files
    inner join {{ ref('ref_unpinned_terms') }} as known
        on files.kind = known.kind and (known.release is null or known.release = parse_filename(files.path, true))
    where files.kind != 'current_roster' or files.origin = 'fetched'
    qualify row_number() over (partition by files.path order by known.release nulls last) = 1
)

select
    files.path,
    files.sha256,
    {% if target.name == 'sample' %}
        'Invented by polarization.sample' as publisher,
        'MIT' as terms,
    {% else %}
        coalesce(pinned.publisher, recognised.publisher, 'Added by the user') as publisher,
        coalesce(pinned.terms, recognised.terms) as terms,
    {% endif %}
    coalesce(pinned.publisher_page, recognised.publisher_page) as publisher_page,
    pinned.url,
    {{ dataset() }} as dataset,
    files.kind,
    files.origin,
    files.status,
    files.reason,
    files.stated
from files
left join pinned on files.path = pinned.path and files.sha256 = coalesce(pinned.content_sha256, pinned.sha256)
left join recognised on files.path = recognised.path
{% if target.name not in ['sample', 'open'] %}
    union all
    select
        'seeds/reference/ref_seat_tally.csv' as path,
        null as sha256,
        'Our count of the members listed by Open States' as publisher,
        'CC0 1.0' as terms,
        'https://github.com/openstates/people' as publisher_page,
        null as url,
        {{ dataset() }} as dataset,
        'seats' as kind,
        'shipped' as origin,
        'used' as status,
        null as reason,
        null as stated
{% endif %}
order by path
