"""The training settings."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from boostviz import limits
from boostviz.engine.learners import FAMILIES, Family
from boostviz.engine.learners.trees.cut import Cut
from boostviz.engine.methods.gradient import Gradient
from boostviz.engine.settings import Settings, algorithms, losses_for, multiclass_schemes
from boostviz.errors import InputError
from boostviz.explain.wording import CRITERIA, PICK_TITLES
from boostviz.ui.widgets import Combo, Spin, check, column, form, label

_THRESHOLDS = ("midpoints", "steps:10", "grid:-3:3:0.1", "grid:0:1:0.05")
_STARTS = {"best": "Best constant", "zero": "Zero"}


class SettingsPanel(QWidget):
    def __init__(self, change: Callable[[Settings, str], None]) -> None:
        super().__init__()
        self._change = change
        self._settings = Settings()

        def setter(name: str) -> Callable[[Any], None]:
            return partial(self._set, name)

        self.rounds = Spin("Rounds", (1, limits.ROUNDS), setter("rounds"))
        self.algorithm = Combo("Algorithm", {}, setter("algorithm"))
        self.loss = Combo("Loss", {}, setter("loss"), "What the rounds bring down")
        self.start = Combo("Start", _STARTS, setter("start"), "F₀, the score before the first round")
        self.l2 = Spin(
            "λ", (0, limits.L2), setter("l2"), 0.5, tip="A leaf is −G/(H + λ), so λ shrinks it towards 0"
        )
        self.learner = Combo("Learner", {}, self._set_family)
        picks = {pick: title.capitalize() for pick, title in PICK_TITLES.items()}
        self.pick = Combo(
            "Pick", picks, setter("pick"), "Furthest from ½ also uses bad classifiers, reversed"
        )
        self.criterion = Combo("Cut by", {}, setter("criterion"))
        self.rate = Spin(
            "Rate",
            (0.01, 1),
            setter("learning_rate"),
            0.05,
            tip="The learning rate: every learner is scaled by it",
        )
        self.thresholds = Combo(
            "Thresholds",
            {text: text for text in _THRESHOLDS},
            lambda _: self._typed(),
            "midpoints, steps:K or grid:START:STOP:STEP",
        )
        self.thresholds.setEditable(True)
        self.thresholds.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.thresholds.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if editor := self.thresholds.lineEdit():
            editor.editingFinished.connect(self._typed)
        self.multiclass = Combo("Classes", {}, setter("multiclass"))
        self.trim = Spin(
            "Trim",
            (0, 0.95),
            setter("trim"),
            0.05,
            tip="Rows lighter than this share of their starting weight sit out the search",
        )
        self.stop = check(
            "Stop at zero error",
            setter("stop_at_zero"),
            "End the run once the vote gets every training row right",
        )
        self.balance = check(
            "Balance the classes",
            setter("balance"),
            "Start each class with the same total weight. The training error is then weighted so too; "
            "the test error, the confusion matrix and precision are not",
        )
        self.bootstrap = check(
            "Resample",
            setter("bootstrap"),
            "Fit each learner to rows drawn by weight, and judge it on all rows",
        )
        self.seed = Spin("Draws' seed", (0, limits.SEED), setter("seed"), tip="Another seed draws other rows")
        self.problem = label(kind="alarm", wrap=True)
        self.problem.hide()
        self._form = form(
            self.algorithm,
            self.loss,
            self.learner,
            self.pick,
            self.rounds,
            self.rate,
            self.l2,
            self.start,
            self.criterion,
            self.thresholds,
            self.multiclass,
            self.trim,
            self.balance,
            self.stop,
            self.bootstrap,
            self.seed,
        )
        self.setLayout(column(self._form, self.problem))
        self.setMinimumWidth(17 * self.fontMetrics().height())

    def _typed(self) -> None:
        self._set("thresholds", self.thresholds.currentText().strip())

    def _set_family(self, family: Family) -> None:
        self._apply("learner", learner=family.learner, depth=family.depth)

    def _set(self, name: str, value: Any) -> None:
        self._apply(name.replace("_", " "), **{name: value})

    def _apply(self, what: str, **changes: Any) -> None:
        try:
            settings = self._settings.changed(**changes)
        except InputError as error:
            self.problem.setText(str(error))
            self.problem.show()
        else:
            self.problem.hide()
            self._change(settings, what)

    def show_settings(self, settings: Settings, classes: int) -> None:
        self._settings = settings
        self.rounds.select(settings.rounds)
        method = settings.method(classes)
        has_residuals = isinstance(method, Gradient)
        self.algorithm.offer(
            {name: each.title for name, each in algorithms().items() if classes or each.fits_residuals}
        )
        self.algorithm.select(settings.algorithm)
        families = [
            each for each in FAMILIES if not each.is_pool and (each.question is Cut or not has_residuals)
        ]
        self.learner.offer({family: family.title.capitalize() for family in families})
        self.learner.select(settings.family)
        losses = losses_for(settings.algorithm, classes)
        self.loss.offer({name: name.capitalize() for name in losses})
        if isinstance(method, Gradient):
            self.loss.select(method.objective.name)
        self.start.select(settings.start)
        self.l2.select(settings.l2)
        criteria, schemes = method.criteria, multiclass_schemes(settings.algorithm)
        self.criterion.offer({name: CRITERIA[name] for name in criteria})
        self.multiclass.offer(
            {name: each.title if each.joint else "One vs rest" for name, each in schemes.items()}
        )
        self.criterion.select(settings.split_by)
        self.rate.select(settings.learning_rate)
        self.thresholds.setEditText(settings.thresholds)
        self.multiclass.select(settings.multiclass)
        self.trim.select(settings.trim)
        self.stop.setChecked(settings.stop_at_zero)
        self.balance.setChecked(settings.balance)
        self.bootstrap.setChecked(settings.bootstrap)
        self.seed.select(settings.seed)
        self._form.setRowVisible(self.seed, settings.bootstrap)
        self.problem.hide()
        is_pool = settings.family.is_pool
        self.pick.select(settings.pick)
        self._form.setRowVisible(self.pick, is_pool)
        for field in (self.algorithm, self.learner):
            self._form.setRowVisible(field, not is_pool)
        self._form.setRowVisible(self.criterion, len(criteria) > 1 and not is_pool)
        self._form.setRowVisible(self.multiclass, len(schemes) > 1 and classes > 2)
        self._form.setRowVisible(self.thresholds, settings.family.question is Cut)
        self._form.setRowVisible(self.trim, settings.family.question is Cut and not has_residuals)
        self._form.setRowVisible(self.bootstrap, not has_residuals)
        self._form.setRowVisible(self.stop, classes > 0 or settings.stop_at_zero)
        self._form.setRowVisible(self.balance, classes > 0 and not is_pool)
        self._form.setRowVisible(self.loss, has_residuals)
        self._form.setRowVisible(self.start, has_residuals)
        self._form.setRowVisible(self.l2, method.has_l2)
