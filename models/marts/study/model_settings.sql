select
    design,
    fold::integer as fold,
    chamber,
    training_rows::integer as training_rows,
    features,
    svm_c,
    svm_gamma,
    best_epoch::integer as best_epoch,
    epochs_run::integer as epochs_run,
    hit_epoch_cap,
    {{ dataset() }} as dataset,
    network_fit_rows::integer as network_fit_rows,
    network_stopping_rows::integer as network_stopping_rows
from ({{ unbundle(ref('learn_survey_models'), 'settings') }})
order by all
