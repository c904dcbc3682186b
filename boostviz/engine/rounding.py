"""Where floats must not be taken at their word."""

SCORE_TIE = 1e-12  # Votes that are equal on paper differ by their rounding, which must not decide a class.
WEIGHT_FLOOR = 1e-200  # No weight underflows to 0, so an error of 0 always means that no row was missed.


def tie_tolerance(rows: int) -> float:
    """Two errors closer than this are a tie. It follows the rounding of a sum of `rows` weights."""
    return 4e-16 * (rows + 256)
