{{ unbundle(ref('learn_today'), 'figures') }}
