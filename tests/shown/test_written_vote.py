"""Read the written vote as a student would, and work it out for every row."""

import re
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from boostviz.cli.main import main
from boostviz.datasets.dataset import Feature
from boostviz.document.view import MISTAKES
from boostviz.explain.notation import LATEX, PLAIN
from boostviz.explain.written_vote import vote_text
from tests.shown.cases import CASES, CLASSES, each_of
from tests.shown.reading import holds

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def learner_values(definition, X):
    """What it says of each row, as text."""
    if match := re.fullmatch(r"(\S+) if (.+), else (\S+)", definition):
        return np.where(holds(match[2], X), match[1], match[3])
    if " if " not in definition:
        return np.full(len(X), definition)
    said = np.full(len(X), "", object)
    for line in definition.split("\n"):
        value, condition = line.strip().split(" if ")
        rows = np.all([holds(each, X) for each in re.findall(r"\((.+?)\)", condition) or [condition]], axis=0)
        assert not any(said[rows])
        said[rows] = value
    assert all(said)
    return said


def worked_out(text, X):
    """Classes × rows, as the textbook's scores."""
    sides = {left: right.strip() for left, right in re.findall(r"^(\S+) =(.*(?:\n .*)*)", text, re.M)}

    def total(terms, k=None):
        result = np.zeros(len(X))
        for sign, term in re.findall(r"([+−]) ([^+−]+)", terms if terms[0] == "−" else f"+ {terms}"):
            size, name, counted = re.fullmatch(r"([\d.]+ )?\[?(\S+\(x\))( = k\])? ?", term).groups()
            said = learner_values(sides[name], X)
            values = said == k if counted else np.array([float(each.replace("−", "-")) for each in said])
            result += (-1 if sign == "−" else 1) * float(size or 1) * values
        return result

    if match := re.fullmatch(r"sign\((.+)\)", sides["H(x)"]):
        assert "above 0 means “dog”, any other “cat”" in text
        return np.array([-total(match[1]), total(match[1])])
    if sides["H(x)"] == "argmaxₖ F[k](x)":
        return np.array([total(sides[f"F[{name}](x)"]) for name in CLASSES])
    return np.array([total(re.fullmatch(r"argmaxₖ\((.+)\)", sides["H(x)"])[1], name) for name in CLASSES])


def as_plain(latex):
    """Undo the LaTeX, knowing only its documented commands."""

    def function(match):
        round, owner = re.fullmatch(r"(\d*),?(.*)", match[2]).groups()
        return match[1] + round.translate(SUBSCRIPTS) + (f"[{owner}]" if owner else "")

    def cases(match):
        lines = match[1].replace(" & ", " ").split(r" \\ ")
        if lines[-1].endswith(" otherwise"):
            return f" {lines[0]}, else {lines[1].removesuffix(' otherwise')}"
        return "".join(f"\n    {line}" for line in lines)

    text = latex.replace(r"$\le$", "≤").replace("$", "").replace(r"\,", " ").replace("-", "−")
    text = re.sub(r"\\(?:text|operatorname)\{(.*?)\}", r"\1", text).replace("argmax_k", "argmaxₖ")
    text = re.sub(r"([hfF])_\{(.*?)\}", function, text)
    return (
        re.sub(r" \\begin\{cases\} (.*) \\end\{cases\}", cases, text).replace("\n\n", "\n").split("\n", 1)[1]
    )


@each_of()
def test_it_gives_the_textbooks_scores(case):
    for t in {1, case.book.rounds}:
        text = vote_text(case.frame(t), PLAIN)
        due = case.scale * case.book.scores(case.data.X, t)
        np.testing.assert_allclose(worked_out(text, case.data.X), due, atol=t * 5.1e-5)
        assert as_plain(vote_text(case.frame(t), LATEX)) == text


def test_a_learner_is_in_it_only_once_it_has_voted():
    case = CASES["decimals"]
    assert vote_text(case.frame(3, MISTAKES), PLAIN) == vote_text(case.frame(2), PLAIN)


def test_a_long_vote_keeps_its_ends_and_says_what_is_left_out():
    text = vote_text(CASES["decimals"].frame(5), PLAIN, most_nodes=9)
    assert re.match(r"H\(x\) = sign\(\S+ h₁\(x\) \+ \S+ h₂\(x\) \+ … \+ \S+ h₅\(x\)\)", text)
    assert "Left out here: 2 stumps" in text


def test_the_export(tmp_path, qapp):
    out = tmp_path / "vote.txt"
    assert main(["export", "ten-line", "--rounds", "3", "--what", "formula", "-o", str(out)]) == 0
    assert out.read_text("utf-8").startswith("H(x) = sign(0.4236 h₁(x) + 0.6496 h₂(x) + 0.7520 h₃(x))\n")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
def test_the_latex_compiles_whatever_things_are_called(tmp_path):
    odd = r"\nosuch{ $5 & 10% #_^~ −"
    texts = []
    for name in ("own, decimals", "real, rate, trees", "rest", "samme, rate, trees"):
        frame = CASES[name].frame(5)
        features = tuple(Feature(f"{odd}{f}") for f in range(3))
        dataset = replace(
            frame.dataset, features=features, classes=tuple(odd + k for k in frame.dataset.classes)
        )
        texts.append(vote_text(replace(frame, document=replace(frame.document, dataset=dataset)), LATEX, 24))
    source = "\n".join(
        [r"\documentclass{article}\usepackage{amsmath}\begin{document}", *texts, r"\end{document}"]
    )
    (tmp_path / "vote.tex").write_text(source, "utf-8")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "-draftmode", "vote.tex"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0, done.stdout
