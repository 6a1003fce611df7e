select
    chamber,
    epoch::integer as epoch,
    training_loss::double as training_loss,
    held_out_loss::double as held_out_loss,
    {{ dataset() }} as dataset
from ({{ unbundle(ref('learn_survey_models'), 'curves') }})
order by all
