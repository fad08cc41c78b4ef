"""Word segmentation for Chinese, Japanese and Korean, by Viterbi search under a unigram model."""

from collections.abc import Iterator

import numpy as np
import regex
from numpy.lib.stride_tricks import sliding_window_view

from sidelight.text.tables import RARITY_STEPS, Tables
from sidelight.text.words import LONGEST_KEY, POWERS, UNSPACED, code_points

CUT = "\u200b"  # The zero-width space, put between the words.
LONGEST_RUN = 64
ANY_UNSPACED = regex.compile(f"[{UNSPACED}]")
RUN = regex.compile(
    rf"([\p{{Han}}\p{{Hiragana}}\p{{Katakana}}ー]{{1,{LONGEST_RUN}}}|\p{{Hangul}}{{1,{LONGEST_RUN}}})"
)
KANA, HAN, HANGUL = map(regex.compile, (r"[\p{Hiragana}\p{Katakana}]", r"\p{Han}", r"\p{Hangul}"))
KANA_SHARE = 0.1  # With more kana than this for each ideograph, the text is taken to be Japanese.
# A cost is -log10 of a probability.
UNKNOWN_COST = 7.0
UNKNOWN_LETTER_COST = 1.0
# A penalty on very short words. Katakana and Hangul spell names by sound, and without it an unknown name
# would be split into unrelated short words.
FRAGMENT_COST = 3.0
UNLISTED = 255


def segmented(text: str, tables: Tables) -> str:
    """The text with CUT around each word of those scripts."""
    if text.isascii() or not ANY_UNSPACED.search(text):
        return text
    pieces = RUN.split(text)
    ideographic = "ja" if len(KANA.findall(text)) > KANA_SHARE * len(HAN.findall(text)) else "zh"
    languages = {run: "ko" if HANGUL.match(run) else ideographic for run in pieces[1::2]}
    cut: dict[str, str] = {}
    for language in set(languages.values()):
        runs = [run for run in languages if languages[run] == language]
        cut.update(zip(runs, _viterbi(runs, language, tables), strict=True))
    pieces[1::2] = map(cut.__getitem__, pieces[1::2])
    return CUT.join(pieces)


def _viterbi(runs: list[str], language: str, tables: Tables) -> Iterator[str]:
    """Each run with CUT between its words. The dynamic programme goes backwards, over all runs at once."""
    text = " ".join(runs) + " " * LONGEST_KEY
    lookup_text = text.translate(tables.simplified) if language == "zh" else text
    windows = sliding_window_view(code_points([lookup_text], len(text))[0], LONGEST_KEY)
    sizes = np.array([len(run) for run in runs])
    ends, lengths = (sizes + 1).cumsum() - 1, np.arange(1, LONGEST_KEY + 1)
    # By position: the least cost of the rest of its run, and the length of that segmentation's first word.
    rest_cost, first_length = np.zeros(len(text)), np.ones(len(text), int)
    for remaining in range(1, sizes.max() + 1):
        starts, word_lengths = ends[sizes >= remaining] - remaining, lengths[:remaining]
        letters = windows[starts, :remaining]
        rarity = tables.table(f"words.{language}").get(
            (letters * POWERS[:remaining]).cumsum(axis=1), UNLISTED
        )
        katakana = ((letters >= ord("ァ")) & (letters <= ord("ヿ"))).cumprod(axis=1) > 0
        is_phonetic = katakana | (language == "ko")
        unknown = np.where(
            is_phonetic | (word_lengths == 1), UNKNOWN_COST + UNKNOWN_LETTER_COST * word_lengths, np.inf
        )
        # A Korean syllable after a word is usually its particle, so only a first syllable is penalised.
        opens_korean = (language == "ko") & (sizes[sizes >= remaining] == remaining)[:, None]
        fragment = (katakana & (word_lengths <= 2)) | (opens_korean & (word_lengths == 1))
        known = np.where(rarity == UNLISTED, np.inf, rarity / RARITY_STEPS + FRAGMENT_COST * fragment)
        cost = np.minimum(known, unknown) + rest_cost[starts[:, None] + word_lengths]
        rest_cost[starts], first_length[starts] = cost.min(axis=1), cost.argmin(axis=1) + 1
    steps = first_length.tolist()
    for at, end in zip((ends - sizes).tolist(), ends.tolist(), strict=True):
        words = []
        while at < end:
            words.append(text[at : at + steps[at]])
            at += steps[at]
        yield CUT.join(words)
