"""Loaders for the tokenizers' file formats. Each imports its library only when it is used."""

from collections.abc import Callable
from pathlib import Path

MAX_TOKENS = 96

Tokenizer = Callable[[str], list[int]]  # Gives at most MAX_TOKENS ids, with the start and end marks.


def load_tokenizer_json(path: Path) -> Tokenizer:
    import tokenizers

    tokenizer = tokenizers.Tokenizer.from_str(path.read_text("utf-8")).compile()
    truncation = tokenizers.Truncation(MAX_TOKENS)
    return lambda text: tokenizer.encode(text, padding=None, truncation=truncation).ids


def load_xlm_roberta(path: Path) -> Tokenizer:
    """From its SentencePiece file, which takes a seventh of the memory that its tokenizer.json does."""
    import sentencepiece

    pieces = sentencepiece.SentencePieceProcessor(model_proto=path.read_bytes())
    start, end, unknown = 0, 2, 3

    def tokenize(text: str) -> list[int]:
        # XLM-RoBERTa's ids are SentencePiece's plus one, except for the unknown token.
        ids = [unknown if piece == pieces.unk_id() else piece + 1 for piece in pieces.encode(text)]
        return [start, *ids[: MAX_TOKENS - 2], end]

    return tokenize
