import numpy as np

from boostviz.explain.weight_sheets import all_weights_sheet, normalising_note, unnormalised_sheet
from tests.shown.cases import CASES, each_of
from tests.shown.reading import reads
from tests.shown.test_tables import check_sheet, row_columns, weight_columns


@each_of(*(name for name in CASES if "logit" not in name))
def test_the_weights_before_normalising(case):
    for t, round in case.rounds:
        if case.book.samme:
            scaled = round.before * np.exp(round.alpha * round.missed)
        else:
            added = round.alpha * round.says if case.book.discrete else round.says
            scaled = round.before * np.exp(-round.y * added)
        columns = weight_columns(case, t) | {"Scaled": scaled}
        del columns["Score"]
        check_sheet(unnormalised_sheet(case.frame(t)), columns)
        claim, total = normalising_note(case.frame(t)).split(" = ")
        assert claim == "The scaled weights sum to Z" and reads(total.removesuffix("."), scaled.sum())


@each_of()
def test_the_weights_of_all_rounds(case):
    columns = {"Row": row_columns(case)["Row"], "Start": case.book.weights(0, case.booster)}
    check_sheet(all_weights_sheet(case.frame(1)), columns | {f"After {t}": r.after for t, r in case.rounds})
