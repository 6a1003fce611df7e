-- Some sources give the tally only inside the question, as in "Passed 34-27-1-0-0" or "Yeas 52 Nays 44".
{% set tallies = [
    '(?:yeas?|ayes?)\\W{0,4}(\\d{1,3})\\W{0,4}(?:nays?|noes)\\W{0,4}(\\d{1,3})\\b',
    '\\b(\\d{1,3})(?:-y| yeas)\\W{1,2}(?:to )?(\\d{1,3})(?:-n| nays)\\b',
    '\\s(\\d{1,3})-(\\d{1,3})\\*?-\\d{1,2}(?:-\\d{1,2}-\\d{1,2})?$',
] %}

with labelled as (
    select
        * exclude (yeas, nays),
        len(yeas) as listed_yeas,
        len(nays) as listed_nays,
        lower(coalesce(question, '')) as words
    from {{ ref('stg_roll_calls') }}
    where has_dissent
),

-- Of "Rules suspended: Ayes 70 Nays 0, read three times", the tally is another motion's.
read as (
    select
        *,
        {% for name, group in [('worded_yeas', 1), ('worded_nays', 2)] %}
            if(contains(words, 'suspend'), null, coalesce(
                {% for pattern in tallies %}
                    try_cast(regexp_extract(words, '{{ pattern }}', {{ group }}) as integer),
                {% endfor %}
                null
            )) as {{ name }},
        {% endfor %}
        abs(worded_yeas - listed_yeas) + abs(worded_nays - listed_nays) <= (listed_yeas + listed_nays) / 2 as is_worded,
        regexp_replace(words, '(as |house |senate )*amended|with amendments?|\(amend\)', '', 'g') as action
    from labelled
)

select
    roll_call_id,
    state,
    bill,
    title,
    question,
    case
        when regexp_matches(action, 'previous question|\btabl(e|ed|ing)\b|_table|style and form|motion to reconsider')
            then 'other'
        when regexp_matches(action, 'overr?id|notwithstanding the (obj|veto|gov)|\bveto') then 'override'
        when regexp_matches(
            action,
            'reconsider|rescind|recommit|re-?refer|postpone|adjourn|of the chair|appeal|cloture|introduc|'
            || 'not to pass|non-?concur|refus|effective from|^emergency|motion.* suspend'
        ) then 'other'
        when regexp_matches(action, 'concur|conference') then 'passage'
        when regexp_matches(action, '\bamend|\bamd\b|^a\d+$|\b(am|fa|hfa|sfa) ?\d|\bpg \d+ ln\b') then 'amendment'
        when regexp_matches(
            action,
            '\bpass|_pass|repass|overridden|final (action|read|consid)|\botpa?\b|enact|^bill$|'
            || '(third|3rd|fourth) (read|consid)|read (the )?(third|3rd|three)'
        ) then 'passage'
        else 'other'
    end as motion,
    -- Some scrapers mark an adopted motion as failed, so a result must fit the votes or the words.
    case
        when result = 'passed' and listed_yeas > listed_nays then result
        when result = 'failed' and (listed_yeas <= listed_nays or regexp_matches(words, 'fail|lost|reject|sustain'))
            then result
    end as result,
    url,
    coalesce(stated_yeas, if(is_worded, worded_yeas, null)) as stated_yeas,
    coalesce(stated_nays, if(is_worded, worded_nays, null)) as stated_nays
from read
