{# A median of this many members or fewer can jump when one of them is replaced. #}
{% set few_members = 5 %}
{% set few_roll_calls = 50 %}
{% set fewest_cases = 30 %}
{% set large_offset = 0.1 %}

-- A projection keeps the cautions of the last year that is not one.
with series as (
    select
        *,
        max(year) filter (where evidence is distinct from 'projection') over earlier as roster_year,
        year - max(year) filter (where status = 'published') over earlier as horizon
    from {{ ref('chamber_polarization') }}
    window earlier as (partition by state, chamber, measure order by year)
),

seats as (
    select
        state,
        chamber,
        year as seats_year,
        source_file,
        is_user_supplied,
        open_seats,
        {{ majority('composition') }} as majority,
        least(democrats, republicans) as fewest,
        format(
            '{} {}{}',
            if(fewest = 0, 'no', 'only ' || fewest),
            if(democrats < republicans, 'Democrat', 'Republican'),
            if(fewest = 1, '', 's')
        ) as minority
    from {{ ref('chamber_composition') }} as composition
    where democrats is not null and republicans is not null
),

-- An estimate without seats of its own is judged by the last that are known.
seated as (
    select series.*, seats.* exclude (state, chamber)
    from series
    asof inner join seats
        on series.state = seats.state and series.chamber = seats.chamber and series.year >= seats.seats_year
    where series.status = 'nowcast' or series.year = seats.seats_year
),

members as (
    select * rename (year as roster_year) from {{ ref('legislator_scores') }}
),

-- The whole chamber if most of it is unscored, and otherwise a party that is.
unscored as (
    select
        state,
        chamber,
        roster_year,
        if(grouping(party) = 1, 'members', if(party = 'democratic', 'Democrats', 'Republicans')) as who,
        count(*) as listed,
        count(*) filter (where basis = 'none') as lacking,
        mode(reason order by reason) as reason
    from members
    group by state, chamber, roster_year, grouping sets ((), (party))
    having 2 * lacking > listed and (grouping(party) = 1 or party in ('democratic', 'republican'))
    qualify row_number() over (partition by state, chamber, roster_year order by listed desc, who desc) = 1
),

voted as (
    select state, chamber, roster_year, median(roll_calls)::integer as roll_calls, max(last_vote_on) as last_vote_on
    from members
    where basis = 'votes'
    group by all
),

-- Those who are scored on nothing but part of a year, such as a special session.
briefly_seen as (
    select
        state,
        chamber,
        roster_year,
        count(*) as members,
        min(first_vote_on) as first_vote_on,
        max(last_vote_on) as last_vote_on
    from members
    where is_from_partial_years
    group by all
),

tested as (
    select measure, evidence, horizon from {{ ref('nowcast_horizon_scores') }}
    where n >= {{ fewest_cases }}
),

cautions as (
    select
        {{ caution_of(1, 'no_party') }},
        minority as label,
        format(
            'With {} in {}, there is no gap to measure. Our tables carry a stand-in: do not quote it or its range.',
            minority, seats_year
        ) as caution
    from seated
    where is_stand_in
    union all
    select
        {{ caution_of(2, 'projection') }},
        'a projection' as label,
        format('We have no roster for {}. This figure is projected from {}.', year, roster_year) as caution
    from series
    where evidence = 'projection'
    union all
    select
        {{ caution_of(3, 'small_party') }},
        minority as label,
        format('With {} in {}, ', minority, seats_year) || if(
            measure = 'party_gap',
            'one member can swing the gap.',
            'member distance mostly reflects one party''s hold on the seats, not how close the parties are.'
        ) as caution
    from seated
    where fewest <= {{ few_members }} and (fewest > 0 or measure != 'party_gap')
    union all
    select
        {{ caution_of(4, 'filled') }},
        'not published' as label,
        format('Nothing is published for {}. We filled it from the years around it.', year) as caution
    from series
    where status = 'filled'
    union all
    select
        {{ caution_of(5, 'unscored') }},
        format('most {} unscored', who) as label,
        format(
            'Most {0} in the {1} roster have no score ({2} of {3}), so we infer their place from party, seat and '
            || 'any votes.',
            who, roster_year, lacking, listed
        ) || coalesce(' The commonest reason: ' || lower(reason[1]) || rtrim(reason[2:], '.') || '.', '') as caution
    from series
    inner join unscored using (state, chamber, roster_year)
    where status = 'nowcast'
    union all
    select
        {{ caution_of(6, 'old_votes') }},
        'old votes' as label,
        format(
            'We have no usable votes since {}, so members who came after that have no score.',
            strftime(last_vote_on, '%B %Y')
        ) as caution
    from series
    inner join voted using (state, chamber, roster_year)
    where status = 'nowcast' and year(last_vote_on) < roster_year - 1
    union all
    select
        {{ caution_of(7, 'few_votes') }},
        'few votes' as label,
        format(
            'We hold few contested floor votes: only {} for the typical member whom we score from them.', roll_calls
        ) as caution
    from series
    inner join voted using (state, chamber, roster_year)
    where status = 'nowcast' and roll_calls < {{ few_roll_calls }}
    union all
    select
        {{ caution_of(9, 'untested') }},
        'untested' as label,
        format(
            'Too few of our tests are like this figure, {} year{} past the last published one, to say how far off '
            || 'it may be.', horizon, if(horizon = 1, '', 's')
        ) as caution
    from series
    anti join tested using (measure, evidence, horizon)
    where status = 'nowcast'
    union all
    select
        {{ caution_of(10, 'no_seats') }},
        'seats not known' as label,
        format('Seats by party are not known for {}.', year) as caution
    from series
    where status = 'nowcast' and evidence != 'projection' and not has_seat_counts and not {{ is_nonpartisan() }}
    union all
    select
        {{ caution_of(11, 'supplied_seats') }},
        'seats from the user' as label,
        format('The seats for {} were supplied by the user, in {}.', seats_year, source_file) as caution
    from seated
    where is_user_supplied
    union all
    select
        {{ caution_of(12, 'nonpartisan') }},
        'no party labels' as label,
        'Nebraska has a single chamber, ranked here among the senates. Its members are elected without party '
        || 'labels, so we use the parties that Shor and McCarty record, and must infer the others.' as caution
    from series
    where {{ is_nonpartisan() }}
    union all
    select
        {{ caution_of(13, 'open_seats') }},
        'majority undecided' as label,
        format(
            '{} vacant or undecided in {}, and could decide which party has the majority.',
            if(open_seats = 1, 'One seat is', open_seats || ' seats are'), seats_year
        ) as caution
    from seated
    where majority is null and open_seats > 0
    union all
    select
        {{ caution_of(14, 'partial_votes') }},
        'part of a year''s votes' as label,
        format(
            'The scores of {} members rest on only a part of a year''s votes, from {} to {}.',
            members, strftime(first_vote_on, '%-d %B %Y'), strftime(last_vote_on, '%-d %B %Y')
        ) as caution
    from series
    inner join briefly_seen using (state, chamber, roster_year)
    where status = 'nowcast' and members > {{ few_members }}
    union all
    select
        {{ caution_of(15, 'large_offset') }},
        'partly carried over' as label,
        format(
            'The members'' scores did not add up to the last published figure, and we carry the difference forward. '
            || 'It {} this figure by {:.2f} points.',
            if(carried_offset > 0, 'raises', 'lowers'), round(abs(carried_offset)::decimal(9, 6), 2)
        ) as caution
    from series
    where abs(carried_offset) >= {{ large_offset }} * value
),

-- What is wrong with a year is wrong with the change that starts from it.
starts as (
    select
        cautions.state,
        series.year,
        cautions.chamber,
        cautions.measure,
        20 + cautions.position as position,
        cautions.kind || '_at_start' as kind,
        cautions.label || ' in ' || cautions.year as label,
        format(
            case cautions.kind
                when 'no_party' then 'There is no ten-year change: in {} the chamber had {}.'
                when 'small_party' then 'The ten-year change starts from {}, when the chamber had {}.'
                else 'The ten-year change starts from our estimate for {}, a year that was {}.'
            end,
            cautions.year, cautions.label
        ) as caution
    from cautions
    inner join series using (state, chamber, measure)
    where series.year = cautions.year + 10 and cautions.kind in ('no_party', 'small_party', 'filled')
)

select *, {{ dataset() }} as dataset from cautions
union all
select *, {{ dataset() }} as dataset from starts
order by all
