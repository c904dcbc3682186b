"""The sizes past which input is refused. docs/data.md lists them for users."""

from boostviz.errors import InputError

FILE_BYTES = 2_000_000_000
ROWS = 20_000_000
COLUMNS = 20_000
CELLS = 400_000_000
ARRAYS = 200
CLASSES = 256
CATEGORIES = 10_000
ROUNDS = 100_000
FOLDS = 100
LEARNERS = 2_000_000
THRESHOLDS = 10_000
L2 = 10**12
NUMBER = 1e100  # the size of a label that is a number: its square must be far from overflow
SEED = 2**31 - 1
RESAMPLED_VALUES = 5_000_000
TYPED_DRAWS = 1000
SHAPE_ROWS = 10_000
EXPORT_SIDES = range(200, 8001)  # in pixels
IMAGE_SIDE = 128
IMAGE_FILES = 500_000
BITMAP_BYTES = 1_000_000
PICTURE_PIXELS = 80_000_000
POOL_CLASSIFIERS = 100
POOL_POINTS = 100
POOL_LETTERS = 60
STEPS = 200
STEP_LETTERS = 400
TITLE_LETTERS = 80
VARIANTS = 200
CHECKED_ROWS = 60
CHECKED_COLUMNS = 100
CHECKED_ROUNDS = 12
ANSWER_LETTERS = 200


def enforce(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"Too many {what}: {count:,}, and the limit is {limit:,}.")


def enforce_shape(rows: int, columns: int) -> None:
    enforce(rows, ROWS, "rows")
    enforce(columns, COLUMNS, "columns")
    enforce(rows * columns, CELLS, "values (rows × columns)")
