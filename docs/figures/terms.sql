-- terms
select
    if(
        count(*) > 2,
        count(*) || ' files, from `' || min(path) || '` to `' || max(path) || '`',
        string_agg('`' || path || '`', ', ' order by path)
    ) as files,
    '[' || publisher || '](' || publisher_page || ')' as publisher,
    terms
from source_files where publisher_page is not null
group by source_files.publisher, publisher_page, terms order by min(path)

-- open_edition
with opened as (
    from read_parquet(getvariable('open_export') || '/chamber_polarization.parquet')
),

pairs as (
    select
        measure, year, whole.status, opened.value as ours, whole.value as theirs,
        abs(opened.value - whole.value) as apart,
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
    median(apart) as "median difference",
    sqrt(avg(apart ** 2)) as "root mean square",
    max(apart) as largest,
    corr(ours, theirs) as correlation,
    printf('%.0f%%', 100 * avg(is_held::integer)) as "full figure in the open 80% range",
    printf('%.2f', median(wider)) as "width, open over full"
from pairs
group by pairs.measure, year order by pairs.measure desc, year
