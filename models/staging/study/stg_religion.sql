{{ stage_features(raw_input('religion', 'sample_religion')) }}
