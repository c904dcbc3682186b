import html
import re

import numpy as np

from boostviz.explain.candidate_table import candidates_sheet
from boostviz.explain.candidates import search
from boostviz.explain.probe import probe_sheet
from boostviz.explain.sheets import heaviest_sheet, rounds_sheet, weights_sheet
from boostviz.explain.worksheet import key_html, worksheet_frames, worksheet_html
from tests.shown.cases import CASES, CATEGORIES, CLASSES, each_of
from tests.shown.expressions import comes_to
from tests.shown.formulas import checked_formula
from tests.shown.reading import Rounded, describes, holds, names_leaf, reads, said_by
from tests.shown.sentences import check_sentences
from tests.shown.textbook import TIE, first_least


def columns_of(sheet):
    rows = [sheet.cells(row) for row in range(sheet.count)]
    return {field.title: [row[c] for row in rows] for c, field in enumerate(sheet.fields)}


def check_columns(columns, expected):
    """An expected cell is its text, its number, or a test of its text. No column goes unchecked."""
    assert columns.keys() == expected.keys()
    for title, cells in columns.items():
        for row, (cell, due) in enumerate(zip(cells, expected[title], strict=True)):
            right = cell == due if isinstance(due, str) else due(cell) if callable(due) else reads(cell, due)
            assert right, f"Column {title}, row {row + 1}: “{cell}” is not {due}"


def check_sheet(sheet, expected):
    """Also the numbers that sorting and CSV files use."""
    check_columns(columns_of(sheet), expected)
    for field in sheet.fields:
        for value, due in zip(field.values, expected[field.title], strict=True):
            if isinstance(due, float):
                assert abs(value - due) < 1e-9, field.title


def noun(case):
    return "Stump" if case.book.depth == 1 else "Tree"


def row_columns(case):
    labels = case.data.labels
    return {"Row": range(1, len(labels) + 1), "Label": [CLASSES[k] for k in labels]}


def feature_columns(case):
    def cell(f, value):
        if np.isnan(value):
            return "missing"
        return CATEGORIES[int(value)] if f in case.data.categorical else value

    return {name: [cell(f, each) for each in case.data.X[:, f]] for f, name in enumerate(case.data.features)}


def round_columns(case):
    book, data = case.book, case.data
    rounds = [round for _, round in case.rounds]
    ended = book.rounds - len(rounds)

    def learner(round):
        return lambda text: text.startswith("✎ ") == round.own and describes(case, text.lstrip("✎ "), round)

    columns = {
        "Round": range(1, book.rounds + 1),
        noun(case): [*map(learner, rounds), *["stopped"] * ended],
        "ε": [round.error for round in rounds] + [""] * ended,
        "Train": book.errors(data.X, data.labels),
    }
    if book.discrete:
        columns["α"] = [case.scale * round.alpha for round in rounds] + [""] * ended
    if data.test_X is not None:
        columns["Test"] = book.errors(data.test_X, data.test_labels)
    if book.algorithm != "logit":
        columns["Z"] = [round.Z for round in rounds] + [""] * ended
    if book.bound() is not None:
        columns["∏Z"] = book.bound()[1:]
    return columns


def weight_columns(case, t):
    round = case.book.round(t, case.booster)
    if round is None:
        return row_columns(case) | {"Weight": case.book.weights(t, case.booster)}

    def vote(says, missed):
        return lambda text: text.endswith(" ✗") == missed and names_leaf(case, text.rstrip(" ✗"), says)

    return row_columns(case) | {
        "w before": round.before,
        noun(case): list(map(vote, round.says, round.missed)),
        "Score": case.scale * round.F,
        "w after": round.after,
    }


@each_of()
def test_the_rounds(case):
    check_sheet(rounds_sheet(case.frame(1)), round_columns(case))


@each_of()
def test_the_weights(case):
    for t in range(case.book.rounds + 1):
        check_sheet(weights_sheet(case.frame(t)), weight_columns(case, t))


def rival_leads(case, t):
    scores = case.scale * np.array([case.book.score(case.data.X, t, k) for k in range(case.book.classes)])
    return [np.delete(each, k).max() - each[k] for each, k in zip(scores.T, case.data.labels, strict=True)]


@each_of()
def test_the_heaviest_rows(case):
    book = case.book
    t = min(book.rounds, 3)
    weights = np.array(book.weights(t, 0))
    title, sizes = "× mean", weights / weights.mean()
    if len(book.boosters) > 1:
        title = "Mean lead"
        sizes = np.mean([rival_leads(case, -(-t * quarter // 4)) for quarter in (1, 2, 3, 4)], axis=0)
    sheet, rows = heaviest_sheet(case.frame(t), 12)
    assert len(set(rows)) == len(rows)
    np.testing.assert_allclose(sizes[rows], np.sort(sizes)[::-1][:12], atol=1e-9)
    columns = row_columns(case) | feature_columns(case)
    columns[title] = [Rounded(each) for each in sizes]
    columns["Line"] = columns["Row"]
    columns["Predicted"] = [CLASSES[k] for k in book.predict(case.data.X, t)]
    check_sheet(sheet, {title: [cells[row] for row in rows] for title, cells in columns.items()})


@each_of()
def test_the_votes_on_one_place(case):
    book = case.book
    t = min(book.rounds, 4)
    for X in case.data.X[:6, None]:
        winner = book.predict(X, t)[0]
        k = winner if book.classes > 2 else 1
        scores = case.scale * np.array([book.score(X, each, k)[0] for each in range(t + 1)])
        votes = [case.vote_name(round.tree(X)[0], winner) for round in book.rounds_of(k, t)]
        sheet, verdict = probe_sheet(case.frame(t), X[0])
        expected = {
            "Round": range(1, t + 1),
            f"{noun(case)} says": votes + ["stopped"] * (t - len(votes)),
            "Adds": np.diff(scores),
            "Score": scores[1:],
        }
        check_sheet(sheet, expected)
        name, score, chance = re.fullmatch(r"(\w+), with score (\S+) and probability (\S+)", verdict).groups()
        assert name == CLASSES[winner]
        assert reads(score, scores[-1]) and reads(chance, book.probabilities(X, t)[winner, 0])


@each_of()
def test_the_candidates(case):
    t, round = case.rounds[:2][-1]
    frame = case.frame(t)
    sheet, _, used = candidates_sheet(frame, search(frame, list(range(len(case.data.features)))))
    due = case.candidates(round)
    best = first_least([loss for *_, loss in due])
    ties = sum(loss <= due[best][2] + TIE for *_, loss in due)
    by_rule = {}
    for cut, sign, loss in due:
        above = cut.above(case.data.X)
        key = [case.vote_name(sign if each else -sign) for each in above] if sign else above.tolist()
        by_rule[tuple(key)] = loss
    assert [field.title for field in sheet.fields if field.title != "Misses"] == [
        "Candidate",
        "ε" if case.book.by_error else "Impurity",
        "",
    ]
    assert sheet.count == len(due)
    seen = set()
    for row in range(sheet.count):
        rule, *_, shown, verdict = sheet.cells(row)
        verdict = verdict.removeprefix("dominated").removeprefix(", ")
        if case.book.opposed:
            key = said_by(case, rule)
        else:
            key = case.book.everyone if rule == "no cut" else holds(rule, case.data.X)
        seen.add(tuple(key.tolist()))
        loss = by_rule[tuple(key.tolist())]
        assert all(reads(side, loss) for side in shown.split(" = ")), rule
        words = ["tied best" if ties > 1 else "best"] if loss <= due[best][2] + TIE else []
        if row == used:
            words.append("yours" if round.own else "chosen")
            if case.book.opposed:
                assert describes(case, rule, round)
            else:
                assert np.array_equal(key, round.tree.cut.above(case.data.X))
        assert verdict == ", ".join(words), rule
    assert used is not None and seen == by_rule.keys()


def paragraphs(text):
    return [html.unescape(each) for each in re.findall(r"<p>(.*?)</p>", text) if each != "&nbsp;"]


def tables(text):
    for table in re.findall(r"<table.*?</table>", text):
        rows = [re.findall(r"<t[hd].*?>(.*?)</t[hd]>", row) for row in re.findall(r"<tr>.*?</tr>", table)]
        yield {
            html.unescape(title): [html.unescape(cell).strip() for cell in cells]
            for title, *cells in zip(*rows, strict=True)
        }


@each_of("fractions", "fractions, no half", "one feature", "own, fractions")
def test_the_worksheet_and_its_key(case):
    frames = worksheet_frames(case.frame(1))
    exercise = worksheet_html(frames, "Homework")
    if case.own:  # The key answers the exercise, which has no own stumps.
        case = CASES["fractions"]
    summary, *answers = re.split(r"<h3[^>]*>Homework: round \d</h3>", key_html(frames, "Homework"))
    count, rows = len(answers), len(case.data.X)
    assert count >= 3

    (task,) = paragraphs(exercise)
    assert f"Run {count} rounds" in task and f"starts at 1/{rows}, and “dog” is the positive class" in task
    first = case.book.round(1, 0)
    assert comes_to(re.search(r"α = (.+?)\. ", task)[1], {"ε": first.error}, case.scale * first.alpha)
    blanks = {f"w after round {t}": [""] * rows for t in range(1, count + 1)}
    check_columns(next(tables(exercise)), row_columns(case) | feature_columns(case) | blanks)

    for (t, round), answer in zip(case.rounds, answers, strict=False):
        sentence, *formulas = paragraphs(answer)
        losses = np.array([loss for *_, loss in case.candidates(round)])
        ties = np.sum(losses <= losses.min() + TIE)
        if ties > 1:
            sentence, after = sentence.split(f" {ties} candidates tie for the least error.")
            assert not after
        check_sentences(case, t, sentence)
        assert [checked_formula(case, round, each) for each in formulas] == ["error", "vote"]
        check_columns(*tables(answer), weight_columns(case, t))

    every = round_columns(case)
    titles = ("Round", "Stump", "ε", "α", "Train", "Z")
    points, rounds = tables(summary)
    check_columns(rounds, {title: every[title][:count] for title in titles})
    weights = {f"w after round {t}": weight_columns(case, t)["w after"] for t in range(1, count + 1)}
    check_columns(points, row_columns(case) | feature_columns(case) | weights)
