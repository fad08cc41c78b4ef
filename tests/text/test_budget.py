import pytest

from sidelight.text import budget


@pytest.mark.parametrize(("word", "kept"), [("otter ", 240), ("a,", 80), ("猫", 40)])
def test_the_longest_texts_are_cut_to_the_same_number_of_tokens_in_any_script(monkeypatch, word, kept):
    monkeypatch.setattr(budget, "MOST_TOKENS", 90)
    texts = [word * 10, word * 100, word * 300, ""]
    assert list(map(len, budget.within_budget(texts, 2, whole=False))) == [len(texts[0]), kept, kept, 0]
    assert budget.within_budget(texts, 2, whole=True) == texts
