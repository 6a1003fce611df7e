{{ stage_features(raw_input('acs', 'sample_acs')) }}
