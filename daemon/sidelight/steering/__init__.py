"""What a searcher asks of an answer: results that fit a few words, or that are like others."""
