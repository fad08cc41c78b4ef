"""Results in; tokens, phrases and the one weighted context out."""
