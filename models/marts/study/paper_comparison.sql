with correlations as (
    select * from {{ ref('feature_correlations') }}
),

split as (
    select chamber, scores.model, scores.rmse, scores.n, settings.training_rows
    from {{ ref('model_scores') }} as scores
    inner join {{ ref('model_settings') }} as settings using (design, fold, chamber)
    where design = 'paper_split'
),

row_counts as (
    select chamber, training_rows + n as study, training_rows as training, n as validation
    from split
    where model = 'ols'
),

-- Of the 15 built-in features only, since the paper counts among 15.
feature_counts as (
    select
        chamber,
        count_if(is_flagged) as flagged,
        count_if(is_selected) as selected,
        count_if(is_flagged and is_selected) as flagged_and_selected
    from correlations
    where feature in (select built_in.feature from {{ ref('ref_features') }} as built_in)
    group by chamber
),

ours as (
    select 'rows' as statistic, subject, chamber, our_value
    from row_counts
    unpivot (our_value for subject in (study, training, validation))
    union all
    select 'features' as statistic, subject, chamber, our_value
    from feature_counts
    unpivot (our_value for subject in (flagged, selected, flagged_and_selected))
    union all
    select 'pearson' as statistic, feature as subject, chamber, pearson as our_value from correlations
    union all
    select 'rmse' as statistic, model as subject, chamber, rmse as our_value from split
    {% for column in ['statistic', 'p_value'] %}
        union all
        select
            'wilcoxon_{{ column }}' as statistic,
            tests.model_a || '-' || tests.model_b as subject,
            tests.chamber,
            tests.{{ column }} as our_value
        from {{ ref('wilcoxon_tests') }} as tests
    {% endfor %}
)

select
    statistic,
    subject,
    chamber,
    paper.paper_value::double as paper_value,
    ours.our_value::double as our_value,
    {{ dataset() }} as dataset
from {{ ref('ref_paper_figures') }} as paper
left join ours using (statistic, subject, chamber)
order by all
