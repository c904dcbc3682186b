"""What to tell a student of gradient boosting. None of it gives an answer away."""

from enum import Enum


class Slip(Enum):
    START_SUM = (
        "F₀ is the one number with the least loss: a mean, a median or the log-odds, as the loss demands."
    )
    NO_LOGARITHM = "These are the odds. F₀ is their logarithm."
    SIGN = "The sign is the wrong way round. A residual is y − F, not F − y: it points towards y."
    STALE = "This comes from last round's residuals. Work them out again from the newest predictions."
    FITS_Y = "This fits y itself. Each stump is fitted to the residuals, which is what F still misses."
    NO_PROBABILITY = "F is the log-odds. Turn it into a probability p first: the residual is y − p."
    RESIDUAL_SUM = "This does not follow from the point's y and its newest prediction."
    NOT_BEST = "Another cut fits this round's residuals better."
    UNCLIPPED = (
        "This fits y − F as it stands. Under this loss the cut is fitted to its sign, or its clipped value."
    )
    EXCHANGED = "The two leaves are exchanged: each has the value of the other side of the cut."
    SUM_FOR_MEAN = "This is a sum that has not been divided yet."
    MEAN_FOR_MEDIAN = "This is a mean. Under this loss, take the median."
    MEDIAN_FOR_MEAN = "This is a median. Under squared loss, take the mean."
    MEDIAN_OF_SIGNS = "The signs only choose the cut. A leaf is the median of y − F itself."
    NO_CURVATURE = (
        "This divides by the number of points. Divide by the sum of their curvatures, such as p(1 − p)."
    )
    NO_LAMBDA = "λ is left out. Add it to what you divide by."
    LEAF_SUM = "This does not follow from the residuals on this side of the cut."
    NO_RATE = "The learning rate is left out. Multiply each leaf by it before adding it to F."
    RATE_TWICE = "The learning rate is applied twice."
    LEAF_ALONE = "This is the leaf alone. Add it to the prediction so far."
    SUBTRACTED = "The leaf is subtracted here. Add it, with its own sign."
    BEFORE_THE_ROUND = "This is from before the round. The table asks for it after the new stump is added."
    PREDICTION_SUM = "Which side of the cut is this point on? Add that leaf to its last prediction."
    NOT_SQUARED = "This adds up the sizes of the residuals. Square each one first."
    TOTAL_SUM = "This does not follow from the predictions after this round."


class Convention(Enum):
    TIE = "You took another of the tied cuts, which is just as good."
    FROM_ZERO = "You start from 0."
    FROM_BEST = "You start from the constant with the least loss, not from 0."
    FROM_HALF = "You start from 0.5, as XGBoost long did."
    FROM_LOWER_MEDIAN = "You start from the lower of the two middle values."
    MIDPOINT_MEDIAN = "Your median of a leaf is halfway between the two middle values, not the lower one."
    SIGN_OF_ZERO = "You give a residual of 0 the sign 0, not +1."
    DIFFERENCES = "You write y − F, before its sign is taken or it is clipped."
    GRADIENTS = "You write the gradient g, which is the residual with the other sign."
    AFTER_RATE = "You write the leaves already multiplied by the learning rate."
    PROBABILITIES = "You write probabilities in place of scores."
    MEAN = "You write the mean over the points in place of the sum."
    HALF_SQUARES = "You halve the squares."
    OWN_LOSS = "You add up the loss itself in place of the squares."
