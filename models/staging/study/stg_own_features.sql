{{ stage_features(raw_input('own_features', 'sample_own')) }}
