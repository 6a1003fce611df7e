with scores as (
    select
        *,
        model in ('ols', 'svm', 'ann') as is_paper_model,
        rmse = min(rmse) over (partition by design, fold, chamber) as is_best_of_all,
        rmse = min(rmse) filter (where model in ('ols', 'svm', 'ann')) over (partition by design, fold, chamber)
            as is_best_of_three,
        rmse_equal_rows = min(rmse_equal_rows) over (partition by design, fold, chamber) as is_best_on_equal_rows
    from {{ ref('model_scores') }}
),

paper as (
    select subject as model, chamber, paper_value::double as paper_rmse
    from {{ ref('ref_paper_figures') }}
    where statistic = 'rmse'
)

select
    scores.design,
    chamber,
    model,
    count(*)::integer as folds,
    sqrt(sum(scores.n * scores.rmse ** 2 order by scores.fold) / sum(scores.n)) as pooled_rmse,
    median(scores.rmse) as median_rmse,
    quantile_cont(scores.rmse, 0.05) as rmse_p05,
    quantile_cont(scores.rmse, 0.95) as rmse_p95,
    avg(scores.is_best_of_three::integer) filter (where scores.is_paper_model) as win_share,
    avg(scores.is_best_of_all::integer) as win_share_with_baselines,
    max(paper.paper_rmse) filter (where scores.design = 'repeated_split') as paper_rmse,
    avg((scores.rmse < paper.paper_rmse)::integer) filter (where scores.design = 'repeated_split')
        as share_below_paper,
    {{ dataset() }} as dataset,
    sqrt(sum(scores.n * scores.rmse_equal_rows ** 2 order by scores.fold) / sum(scores.n))
        as pooled_rmse_equal_rows,
    avg(scores.is_best_on_equal_rows::integer) as win_share_equal_rows
from scores
left join paper using (chamber, model)
group by all
order by all
