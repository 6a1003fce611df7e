{{ unbundle(ref('learn_guesses'), 'guesses') }}
