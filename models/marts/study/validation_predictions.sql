select design, fold::integer as fold, chamber, model, state, year::integer as year, actual, predicted
from ({{ unbundle(ref('learn_survey_models'), 'predictions') }})
order by all
