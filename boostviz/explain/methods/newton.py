"""XGBoost's rule in words."""

import numpy as np

from boostviz.engine.methods.newton import Newton
from boostviz.explain import fit
from boostviz.explain.amounts import amount
from boostviz.explain.formula import Formula, Over
from boostviz.explain.methods.gradient import GradientVoice, loss_words
from boostviz.explain.methods.losses import Leaf, LogisticWords, count


class NewtonVoice(GradientVoice):
    method = Newton
    best_cut = "the greatest gain"

    def merit(self, leaf_of_row: np.ndarray) -> str:
        return f"a gain of {self.frame.unit.squared(fit.before(self.frame).gain(leaf_of_row))}"

    def rating(self) -> tuple[Formula, ...]:
        standing, squared = fit.before(self.frame), self.frame.unit.squared
        leaf_of_row = standing.leaf_of_row(self.learner)
        sums = standing.sums(leaf_of_row)
        parts = [standing.similarity(leaf) for leaf in sums if leaf.weight]
        terms = " + ".join(map(squared, parts if len(parts) <= 2 else [sum(parts)]))
        whole = squared(standing.similarity(fit.together(sums)))
        return (
            ("gain = Σ ", Over("G²", "H + λ"), " of the leaves − that of all rows"),
            (f"{terms} − {whole} = {squared(standing.gain(leaf_of_row))}",),
        )

    def leaf_rule(self) -> str:
        words = loss_words(self.frame)
        if isinstance(words, LogisticWords):
            curvature = f"Σ {self.w}{words.curvature}"
        else:
            curvature = "Σ w" if self.w else "n"
        return f"Each leaf takes one Newton step, with G = −Σ {self.w}r and H = {curvature}."

    def leaf_working(self, leaf: Leaf) -> Formula:
        sums = leaf.sums
        curvature = count(sums.curvature) if self.frame.dataset.has_numbers else amount(sums.curvature)
        l2 = fit.before(self.frame).method.l2
        return Over("−G", "H + λ"), " = ", Over(self.frame.unit.text(sums.residual), f"{curvature} + {l2:g}")
