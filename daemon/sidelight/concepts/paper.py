"""Figure 6 of Okubo and Haraguchi (2011), "Finding conceptual document clusters based on Top-N formal
concept search", line by line and in its own names. Read it first: the compiled search is tested against it.

>>> F = [{"flies", "swims", "feathers"}, {"flies", "feathers"}, {"swims"}]
>>> for extent, intent in main(F, δ=1, N=2, eval_E=len, eval_I=len):
...     print(sorted(extent), sorted(intent))
[0, 1] ['feathers', 'flies']
[0, 2] ['swims']
"""

# ruff: noqa: E741 (the paper's O and I)

from collections.abc import Callable, Hashable, Sequence

Objects = set[int]
Features = set[Hashable]


def main(
    F: Sequence[Features],
    δ: float,
    N: int,
    eval_E: Callable[[Objects], float],
    eval_I: Callable[[Features], float],
) -> list[tuple[Objects, Features]]:
    """The δ-valid concepts whose extent values are in the top N, ties included. Object x has F[x]."""
    O = range(len(F))
    FC: list[tuple[Objects, Features]] = []
    minimum = 0.0  # The paper's min. It stays 0 until there is an N-th concept.
    N_G = [{y for y in O if y != x and eval_I(F[x] & F[y]) >= δ} for x in O]
    head, tail = min, max

    def E(X: Objects) -> Objects:
        shared = set.intersection(*(F[x] for x in X))
        return {x for x in O if shared <= F[x]}

    def TopNFCFind(X: Objects, I: Features, Prev: Objects, Cand: Objects) -> None:
        if head(X) != head(E(X)):  # Pruning 2
            return
        if any(x < tail(X) for x in E(X) - Prev):  # Pruning 4
            return
        TopNListUpdate(E(X), I)
        for x in sorted(x for x in Cand - E(X) if tail(X) < x):  # Pruning 3
            NewX, NewI, NewCand = X | {x}, I & F[x], Cand & N_G[x]
            if eval_I(NewI) < δ:  # Pruning 1
                continue
            if eval_E(NewX | NewCand) < minimum:  # Pruning 5
                continue
            TopNFCFind(NewX, NewI, E(X), NewCand)

    def TopNListUpdate(extent: Objects, intent: Features) -> None:
        nonlocal minimum
        FC.append((extent, intent))
        FC.sort(key=lambda concept: -eval_E(concept[0]))
        if len(FC) >= N:
            minimum = eval_E(FC[N - 1][0])
            FC[:] = [concept for concept in FC if eval_E(concept[0]) >= minimum]

    for x in O:
        if eval_I(F[x]) >= δ:  # Pruning 1
            TopNFCFind({x}, F[x], set(), N_G[x])
    return FC
