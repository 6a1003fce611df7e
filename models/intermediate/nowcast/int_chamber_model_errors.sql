{{ chamber_model_errors(ref('int_nowcast_cases'), ref('learn_chamber_model')) }}
