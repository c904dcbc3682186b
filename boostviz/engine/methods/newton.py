"""XGBoost's rule (Chen and Guestrin, 2016): gradient boosting that also uses the curvature to find its cuts.

With G and H the sums of a leaf's first and second derivatives, the leaf is −G/(H + λ), and a cut is rated
by the gain in G²/(H + λ).
"""

from boostviz.engine.losses import LOSSES
from boostviz.engine.methods.gradient import Gradient


class Newton(Gradient):
    algorithm = "newton"
    title = "Newton boosting"
    losses = tuple(name for name, loss in LOSSES.items() if loss.is_curved)
    weighs_by_curvature = True
    has_l2 = True
