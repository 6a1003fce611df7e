{{ stage_features(raw_input('climate', 'sample_climate')) }}
