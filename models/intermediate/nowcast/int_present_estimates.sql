{{ chamber_model_bounds(chamber_model_errors(ref('int_present_cases'), ref('learn_present_chambers'))) }}
