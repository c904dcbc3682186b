"""The slips that students make in AdaBoost, each with what to tell them. None gives the answer away."""

from enum import Enum


class Slip(Enum):
    NOT_BEST = "Another one does better under this round's weights."
    NOT_BEST_DRAWN = "Another one does better on the rows that were drawn for this round."
    BACKWARDS = "The cut is right, but its sides have the wrong classes."
    STALE_LEARNER = "This was the best under last round's weights. Search again with the new ones."
    TOO_EARLY = "Boosting is not over yet: there is still a learner that beats chance."
    COUNTED = "This counts the misses, as if all points weighed the same. Add up their weights."
    STALE_ERROR = "This adds up last round's weights. Use the new ones."
    NOT_NORMALISED = "The weights were not normalised. Divide them, or this ε, by their sum."
    HITS_ADDED = "This is the weight of the points that are right. ε is that of the misses."
    MISS_LEFT_OUT = "One of the missed points seems to be left out of the sum."
    ERROR_SUM = "ε is the summed weight of the points that this round's learner misses."
    UPSIDE_DOWN = "The fraction is upside down: 1 − ε belongs on top in α, and underneath in β."
    NO_LOGARITHM = "The logarithm is missing."
    OTHER_FORM = "This has another ½ or another logarithm than the rest of your work. Keep to one formula."
    ALPHA_SUM = "This does not follow from the round's ε. Check the formula and the arithmetic."
    EXPONENT_SIGN = "The exponent has the wrong sign: the misses must gain weight, and the others lose it."
    STALE_WEIGHTS = "This starts from last round's weights. Multiply the newest ones."
    UNCHANGED = "These are the weights going into the round. The table asks for those after it."
    HALF_STEP = "The step is half of what it should be. With the ½ in α, the hits shrink as the misses grow."
    DOUBLE_STEP = "The step is twice what it should be. Without the ½ in α, only the misses are multiplied."
    WEIGHT_SUM = "Is this point a hit or a miss? Check its factor, and the sum that you divide by."
