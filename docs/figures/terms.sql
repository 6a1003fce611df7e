-- terms
with files as (
    select *, regexp_extract(path, '^[^/]+/[a-z]*') || '*' as pattern from source_files
    where publisher_page is not null and not starts_with(path, 'seeds/')
)

select
    '`' || if(count(*) > 1, pattern, min(path)) || '`' as files,
    '[' || publisher || '](' || mode(publisher_page order by path) || ')' as publisher,
    terms
from files
group by pattern, files.publisher, terms order by min(path)

-- open_edition
with opened as (
    from read_parquet(getvariable('open_export') || '/chamber_polarization.parquet')
),

pairs as (
    select
        measure, year, whole.status, abs(opened.value - whole.value) as apart,
        whole.value between opened.lower_80 and opened.upper_80 as is_held,
        (opened.upper_80 - opened.lower_80) / (whole.upper_80 - whole.lower_80) as wider
    from opened inner join chamber_polarization as whole using (state, year, chamber, measure)
    where year in (
        (select max(year) from opened where status = 'published'),
        (select max(year) from chamber_polarization where status = 'published'),
        (select mode(year) from chamber_rankings)
    )
)

select
    replace(measure, '_', ' ') as measure,
    year,
    sqrt(avg(apart ** 2)) as "typical difference (RMS)",
    max(apart) as largest,
    printf('%.0f%%', 100 * avg(is_held::integer)) as "full figure in the open 80% range",
    printf('%.2f', median(wider)) as "width, open over full"
from pairs
group by pairs.measure, year order by pairs.measure desc, year
