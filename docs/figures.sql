-- ohio
select year, status, value, lower_80, upper_80
from chamber_polarization
where state = 'OH' and chamber = 'house' and measure = 'party_gap' and status = 'nowcast'
order by year

-- headline
pivot (
    select measure, if(design = 'rolling', 'rolling backtest', 'vintage, from ' || release) as test,
        printf('%.2f (80%% bounds cover %.0f%%)', rmse_ratio, 100 * coverage_80) as result
    from nowcast_summary join nowcast_coverage using (design, release, measure)
    where model = 'nowcast' and graded = 'level' and grouped_by = 'all'
) on test using any_value(result) order by measure desc

-- nowcast_errors
select design, release, measure, graded, ours.n as cases, ours.rmse / ours.rmse_ratio as "last_value RMSE",
    drift.rmse_ratio as drift, ours.rmse_ratio as nowcast,
    printf('%.2f to %.2f', ours.ratio_lower_95, ours.ratio_upper_95) as "95% interval"
from nowcast_summary as ours join nowcast_summary as drift using (design, release, measure, graded)
where ours.model = 'nowcast' and drift.model = 'drift' and (design = 'vintage' or graded = 'level')
order by all

-- rolling_coverage
pivot (
    select grouped_by, group_name, measure, printf('%.0f / %.0f', 100 * coverage_80, 100 * coverage_95) as held
    from nowcast_coverage where design = 'rolling'
    qualify grouped_by != 'state' or min(coverage_80) over (partition by group_name) < 0.55
) on measure using any_value(held) order by all

-- vintage_coverage
select release, measure,
    printf('%.0f / %.0f', 100 * change_coverage_80, 100 * change_coverage_95) as change,
    printf('%.0f / %.0f', 100 * coverage_80, 100 * coverage_95) as level,
    printf('%.0f / %.0f', 100 * coverage_80_with_revision, 100 * coverage_95_with_revision) as "level, with revision_sd"
from nowcast_coverage where design = 'vintage' and grouped_by = 'all' order by all

-- filling
pivot (
    select measure, hole_years, model, rmse, max(coverage_80) over (partition by measure, hole_years) as coverage_80
    from filling_scores where hole_years in (1, 2, 9)
) on model using any_value(rmse) order by all

-- paper
select statistic, subject,
    printf('%.3g', max(paper_value) filter (chamber = 'house')) as "house, paper",
    printf('%.3g', max(our_value) filter (chamber = 'house')) as "house, ours",
    printf('%.3g', max(paper_value) filter (chamber = 'senate')) as "senate, paper",
    printf('%.3g', max(our_value) filter (chamber = 'senate')) as "senate, ours"
from paper_comparison group by all order by all

-- designs
pivot (select design, chamber, model, pooled_rmse from model_summary)
on model in ('ols', 'svm', 'ann', 'mean', 'state_mean', 'last_value') using any_value(pooled_rmse) order by all

-- wins
select chamber, model, median_rmse, win_share, paper_rmse, share_below_paper
from model_summary where design = 'repeated_split' and model != 'last_value' order by chamber, median_rmse

-- comparisons
pivot (
    select design, model_a || ' less ' || model_b as pair, chamber,
        printf('%+.3f (%+.3f to %+.3f)', rmse_difference, lower_95, upper_95) as difference
    from model_comparisons
    where (design = 'repeated_split' and model_b in ('svm', 'ann')) or (design = 'unseen_state' and model_b = 'mean')
) on chamber using any_value(difference) order by all

-- graded
pivot (select year, chamber, model, rmse from survey_prediction_scores) on model using any_value(rmse) order by all

-- importance
select chamber, feature, max(rmse_increase) filter (model = 'ols') as ols, max(rmse_increase) filter (model = 'svm') as svm,
    max(rmse_increase) filter (model = 'ann') as ann, max(ols_p_value) as p, max(ols_clustered_p_value) as "clustered p"
from feature_importance where design = 'unseen_state' and ols_p_value < 0.05 group by all order by chamber, p

-- per_head
select * exclude (n, dataset) from per_head_correlations order by feature desc, chamber

-- convergence
select count(*) as networks, median(best_epoch)::integer as "median best epoch", max(epochs_run) as "longest run",
    count_if(hit_epoch_cap)::integer as "hit the cap"
from model_settings

-- sources
select '[' || publisher || '](' || any_value(publisher_page order by path desc) || ')' as publisher, count(*) as files,
    string_agg(distinct terms, '; ' order by terms) as terms
from source_files where publisher_page is not null group by source_files.publisher order by 1
