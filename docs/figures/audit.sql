-- designs
pivot (select design, chamber, model, pooled_rmse from model_summary)
on model in ('ols', 'svm', 'ann', 'mean', 'state_mean', 'last_value') using any_value(pooled_rmse) order by all

-- convergence
select count(*) as networks, median(best_epoch)::integer as "median best epoch", max(epochs_run) as "longest run",
    count_if(hit_epoch_cap)::integer as "hit the cap"
from model_settings

-- wins
select chamber, model, median_rmse as "median RMSE", printf('%.0f%%', 100 * win_share) as wins,
    printf('%.0f%%', 100 * win_share_equal_rows) as "wins on equal rows",
    printf('%.0f%%', 100 * share_below_paper) as "splits below the paper's RMSE"
from model_summary where design = 'repeated_split' and model != 'last_value' order by chamber, median_rmse

-- comparisons
pivot (
    select design, model_a || ' less ' || model_b as pair, chamber,
        printf(if(is_significant, '**%+.3f**', '%+.3f') || ' (%+.3f to %+.3f)', rmse_difference, lower_95, upper_95)
            as difference
    from model_comparisons
    where 'ann' in (model_a, model_b) and model_b in ('ann', 'mean') or (design = 'unseen_state' and model_b = 'mean')
) on chamber using any_value(difference) order by all

-- graded
pivot (select chamber, model, rmse from survey_prediction_scores) on model using any_value(rmse) order by all

-- importance
select chamber, feature, max(ols_p_value) as p, max(ols_clustered_p_value) as "clustered p"
from feature_importance where design = 'unseen_state' and ols_p_value < 0.05 group by all order by chamber, p

-- per_head
select chamber, feature, pearson as "as counted", per_head_pearson as "per head", partial_pearson as "population fixed"
from per_head_correlations order by feature desc, chamber
