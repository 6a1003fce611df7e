{{ chamber_model_bounds('select * from ' ~ ref('int_chamber_model_errors')) }}
