{{ unbundle(ref('learn_guesses'), 'errors') }}
