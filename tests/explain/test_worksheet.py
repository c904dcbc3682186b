"""A worksheet gives a student all that is needed, for every kind of exercise."""

import re
from fractions import Fraction
from itertools import accumulate

from boostviz.document.catalogue import built_in
from boostviz.document.view import REWEIGHT, View
from boostviz.explain.exact import exact_round
from boostviz.explain.frame import Frame
from boostviz.explain.worksheet import key_html, suits_worksheet, worksheet_frames, worksheet_html


def sheets(document):
    frame = Frame(document, document.train(), 0, REWEIGHT, View())
    assert suits_worksheet(frame)
    frames = worksheet_frames(frame)
    return frames[1:], worksheet_html(frames, "Homework"), key_html(frames, "Homework")


def test_the_printed_random_numbers_draw_the_rows_in_the_key():
    rounds, exercise, key = sheets(built_in("ten-tenths"))
    printed = re.findall(r">(\d\.\d+, [^<]+)<", exercise)
    drawn = re.findall(r"The drawn rows are (.+?)\.", key)
    assert rounds
    for frame, numbers, rows in zip(rounds, printed, drawn, strict=True):
        sums = list(accumulate(exact_round(frame).before))
        by_hand = [1 + sum(each < Fraction(number) for each in sums) for number in numbers.split(", ")]
        assert ", ".join(map(str, by_hand)) == rows


def test_only_the_key_of_a_pool_has_its_fractions():
    _, exercise, key = sheets(built_in("pool-five"))
    assert ">3/20<" in key and ">3/20<" not in exercise


def test_only_the_key_of_the_ten_numbers_has_their_cuts_leaves_and_sums():
    rounds, exercise, key = sheets(built_in("ten-numbers"))
    assert len(rounds) == 5 and ">5.56<" in exercise and "F₀ = 0." in exercise
    for answer in ("x &gt; 3.5", "6.2367", "−0.5133", "0.8007", "−0.6767"):
        assert f">{answer}<" in key and answer not in exercise
