"""Check each claim of a narration against the textbook's round. A sentence with no check is an error."""

import re

import numpy as np

from tests.shown.cases import CLASSES
from tests.shown.reading import describes, leaves, reads
from tests.shown.textbook import TIE, Leaf

_CLAIMS = []
_GOALS = {
    "weighted error": lambda book: book.by_error,
    "weighted Gini impurity": lambda book: book.algorithm in ("discrete", "real") and not book.by_error,
    "weighted squared error": lambda book: book.algorithm == "gentle",
    "weighted squared error on the responses z": lambda book: book.algorithm == "logit",
}


def claim(pattern):
    def register(check):
        _CLAIMS.append((re.compile(pattern + r"\.(?: |$)"), check))
        return check

    return register


def check_sentences(case, t, text):
    assert text
    while text:
        found = [(match, check) for pattern, check in _CLAIMS if (match := pattern.match(text))]
        assert found, f"No check for the sentence “{text}”"
        match, check = found[0]
        assert check(case, t, case.book.round(t, case.booster), *match.groups()), f"Round {t}: {match[0]}"
        text = text[match.end() :]


def _is_noun(case, noun):
    return noun == ("stump" if case.book.depth == 1 else "tree")


def _falls(values, along):
    return bool(np.all(np.diff(np.asarray(values)[np.argsort(along)]) <= TIE))


@claim(r"Every point starts with the same weight\. Press Play to add the first (\w+)")
def start(case, t, round, noun):
    return t == 0 and _is_noun(case, noun)


@claim(
    r"(?:This tree of (\d+) leaves|(Your stump )?“(.+?)”) alone misses (\d+) points?"
    r"(?:, with (\S+) of the weight)?"
)
def misses(case, t, round, size, own, rule, count, share):
    return (
        (int(size) == len(leaves(case, round)) if size else describes(case, rule, round))
        and bool(own) == round.own
        and int(count) == round.missed.sum()
        and (share is None or reads(share, round.error))
    )


@claim(r"You chose “(.+?)”")
def chose(case, t, round, rule):
    return round.own and describes(case, rule, round)


@claim(r"Of all candidate cuts, “(.+?)” has the least ([\w ]+)")
def best_stump(case, t, round, rule, goal):
    return not round.own and describes(case, rule, round) and _GOALS[goal](case.book)


@claim(r"From the top down, each fork takes the cut with the least ([\w ]+)")
def best_forks(case, t, round, goal):
    return case.book.depth > 1 and _GOALS[goal](case.book)


@claim(r"It shifts every score alike, so the other (\w+)s' sum is cut at a new level")
def constant(case, t, round, noun):
    return isinstance(round.tree, Leaf) and not case.book.samme and _is_noun(case, noun)


@claim(r"It lifts that class's score alike everywhere")
def constant_among_classes(case, t, round):
    return isinstance(round.tree, Leaf) and case.book.samme and round.alpha > 0


@claim(r"The (class|classes) that it misses gains? weight")
def missed_class_gains(case, t, round, count):
    one = len(set(round.y[round.missed])) == 1
    return one == (count == "class") and np.all((round.after > round.before) == round.missed)


@claim(r"The (\w+) joins the vote\. The (smaller|larger) its error, the (more|less) it counts")
def joins(case, t, round, noun, error, counts):
    rounds = [each for _, each in case.rounds]
    falling = _falls([each.alpha for each in rounds], [each.error for each in rounds])
    says_falling = (error == "smaller") == (counts == "more")
    return _is_noun(case, noun) and case.book.discrete and round.alpha >= 0 and falling == says_falling


@claim(r"That is worse than chance, so α is negative and turns it around")
@claim(r"This stump is worse than chance, so its vote counts against what it says")
def worse_than_chance(case, t, round):
    return round.error > 0.5 and round.alpha < 0


@claim(r"Each leaf adds (half )?the (log-odds of the weight in it|weighted mean of its labels) to the score")
@claim(r"Each leaf adds (half )?the (weighted mean of its responses z): one Newton step")
def leaf_adds(case, t, round, half, what):
    """These sentences leave the rate to the next one, and Real's smoothing to the formula."""
    for leaf, rows in leaves(case, round):
        w = round.before * rows
        plus, minus = (w @ (round.y == sign) + 0.5 / len(w) for sign in (1, -1))
        value = {
            "log-odds of the weight in it": np.log(plus / minus),
            "weighted mean of its labels": w @ round.y / w.sum(),
            "weighted mean of its responses z": w @ round.z / w.sum(),
        }[what]
        if not np.isclose(leaf.says, case.book.rate * value * (0.5 if half else 1)):
            return False
    return True


@claim(r"The (missed|other) points are scaled until they hold (\S+) of the weight")
def scaled(case, t, round, which, share):
    return reads(share, round.after[round.missed == (which == "missed")].sum())


@claim(r"Weight moves to the points that this (\w+) got (wrong|right)")
def weight_moves(case, t, round, noun, which):
    rows = round.missed == (which == "wrong")
    return _is_noun(case, noun) and round.after[rows].sum() > round.before[rows].sum()


@claim(r"The points whose probability p is (nearest|furthest from) ½ now weigh (most|least)")
def nearest_half(case, t, round, where, weigh):
    distance = np.abs(1 / (1 + np.exp(-2 * round.F)) - 0.5)
    return _falls(round.after, distance if (where == "nearest") == (weigh == "most") else -distance)


@claim(r"All points fare alike, so their weights stay as they are")
def alike(case, t, round):
    return np.allclose(round.before, round.after)


@claim(r"The vote ties on (\d+) points?; a tie counts as (\w+)")
def ties(case, t, round, count, name):
    tied = np.abs(round.F) < TIE
    return int(count) == tied.sum() and set(case.book.predict(case.data.X, t)[tied]) == {CLASSES.index(name)}


@claim(r"Each of the (\d+) classes has its own (\w+) this round")
def own_learners(case, t, round, count, noun):
    return _is_noun(case, noun) and int(count) == sum(len(rounds) >= t for rounds in case.book.boosters)


@claim(r"The booster for (\w+) stopped after (\d+) rounds?\. Others go on")
def stopped(case, t, round, name, count):
    return name == CLASSES[case.booster] and int(count) == len(case.rounds) < t <= case.book.rounds


@claim(r"A perfect (\w+) ends the run")
def perfect(case, t, round, noun):
    return _is_noun(case, noun) and t == case.book.rounds and round.error == 0


@claim(r"No further (\w+) beats chance, so the run ends")
def chance(case, t, round, noun):
    return _is_noun(case, noun) and t == case.book.rounds < case.settings["rounds"] and round.error > 0


@claim(r"Boosters still at work: (\d+) of (\d+)")
def still_at_work(case, t, round, count, total):
    going = [len(rounds) >= t for rounds in case.book.boosters]
    return (int(count), int(total)) == (sum(going), len(going))


@claim(r"The rate scales that by ([\d.]*\d)")
def rate_scales(case, t, round, rate):
    return float(rate) == case.book.rate != 1


@claim(r"This (\w+) misses nothing, so weight moves only to its less sure leaves")
def nothing_missed(case, t, round, noun):
    sureness = np.abs(round.tree(case.data.X))
    return _is_noun(case, noun) and not round.missed.any() and _falls(round.after / round.before, sureness)


def _is_source(case, t, round, source):
    typed = (t, case.booster) in case.document.draws
    return case.book.drawn and not round.own and typed == (source == "your draws")


@claim(
    r"“([^”]+)”, fitted to (your draws|points drawn by weight), misses (\d+) of all (\d+) points"
    r"(?:, with (\S+) of the weight)?"
)
def fitted_to_draws(case, t, round, rule, source, count, total, share):
    return (
        misses(case, t, round, None, None, rule, count, share)
        and _is_source(case, t, round, source)
        and int(total) == len(round.y)
    )


@claim(
    r"The search sees only (your draws|points drawn by weight), and finds “([^”]+)”\. "
    r"Its ε comes from all points"
)
def searched_draws(case, t, round, source, rule):
    return _is_source(case, t, round, source) and describes(case, rule, round)
