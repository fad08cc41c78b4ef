"""Draws Figure 9 of Okubo and Haraguchi (2011) for our data: time against δ, with N = 30."""

from functools import partial
from pathlib import Path

import click
import matplotlib.pyplot as plt

from concepts_data import PYFIM_SECONDS, from_lists, itemsets, pyfim, timed
from sidelight.concepts import TopConcepts

FIGURE = Path(__file__).parents[2] / "docs/images/figure9.svg"
N = 30
DELTAS = {"news": [2, 4, 6, 8, 10, 12, 14, 20, 30, 40, 60, 80], "snippets": [2, 3, 4, 6, 8, 12, 16, 20]}
# About as long as pyfim is given.
BUDGET = PYFIM_SECONDS * 500_000_000
STYLES: dict[str, dict[str, object]] = {
    "Clique search alone": {"color": "#d55e00", "marker": "^"},
    "pyfim, given the ideal support": {"color": "#666666", "marker": "s"},
    "Default": {"color": "#0072b2", "marker": "o", "linewidth": 2.5},
}


def curves(name: str) -> list[dict[int, float]]:
    """In the order of STYLES. Once a search has been stopped, it is not tried where δ is harder for it."""
    clique, miner, default = dict[int, float](), dict[int, float](), dict[int, float]()
    found: dict[int, TopConcepts] = {}
    for delta in DELTAS[name]:
        default[delta], found[delta] = timed(partial(from_lists, itemsets(name), N, delta))
    for delta in reversed(DELTAS[name]):
        ms, top = timed(partial(from_lists, itemsets(name), N, delta, direction="extent", budget=BUDGET))
        if not top.exact:
            break
        clique[delta] = ms
    for delta in DELTAS[name]:
        if not (mined := pyfim(name, N, delta, len(found[delta][-1].extent))):
            break
        miner[delta] = mined.total
    return [clique, miner, default]


@click.command(help=__doc__)
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path), default=FIGURE)
def main(output: Path) -> None:
    from_lists([["a"]], 1, 1)  # Loads the kernels.
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "figure9"})
    figure, panels = plt.subplots(1, len(DELTAS), figsize=(9, 3.8), sharey=True, layout="constrained")
    for panel, name in zip(panels, DELTAS, strict=True):
        for (label, style), curve in zip(STYLES.items(), curves(name), strict=True):
            panel.loglog(list(curve), list(curve.values()), label=label, markersize=5, **style)
        panel.set(title=f"{name}, {len(itemsets(name)):,} documents", xlabel="δ, in shared words")
        panel.set_xticks([], minor=True)
        panel.set_xticks(DELTAS[name][::2], map(str, DELTAS[name][::2]))
        panel.yaxis.set_major_formatter("{x:,.0f}")
        panel.grid(color="#e5e5e5")
    panels[0].set_ylabel("Milliseconds, from lists of strings")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(output, metadata={"Date": None})


if __name__ == "__main__":
    main()
