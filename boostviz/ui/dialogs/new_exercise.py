"""Make up an exercise from a seed, or go on to type one's own."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QWidget

from boostviz.datasets.recipe import LARGEST_DENOMINATOR, POINTS, Recipe, nearest_points
from boostviz.ui.dialogs.messages import dialog_buttons
from boostviz.ui.widgets import Combo, Spin, button, column, form, label, row

_ABOUT = (
    "Named points with whole coordinates. Each round has one best stump, no denominator passes "
    f"{LARGEST_DENOMINATOR}, and the last round is the first with no mistakes.\n\n"
    "File ▸ Export a worksheet then writes it with its key, or many variants at once."
)


class NewExercise(QDialog):
    def __init__(
        self,
        parent: QWidget,
        last: Recipe | None,
        then: Callable[[Recipe], None],
        type_own: Callable[[], None],
    ) -> None:
        """After an exercise, the next seed of the same size is on offer."""
        super().__init__(parent)
        self.setWindowTitle("New exercise")
        self._then = then
        recipe = Recipe(last.seed + 1, last.rounds, last.points) if last else Recipe()
        self.rounds = Combo("Rounds", {n: str(n) for n in POINTS}, lambda _: self._offer(self.points.value))
        self.points = Combo("Points", {}, lambda _: None)
        self.seed = Spin("Seed", (0, 2**31 - 1), lambda _: None, tip="The same seed gives the same exercise")
        self.rounds.select(recipe.rounds)
        self._offer(recipe.points)
        self.seed.select(min(recipe.seed, 2**31 - 1))
        fields = form(self.rounds, self.points, self.seed)
        own = button("Type my own…", self.reject, "Enter the points of an exercise that you already have")
        own.clicked.connect(type_own)
        self.setLayout(
            column(
                row(label("Have the points already?"), None, own),
                label("Or have one made up:"),
                fields,
                label(_ABOUT, "muted", wrap=True),
                dialog_buttons(self, "Make"),
                margin=12,
                spacing=10,
            )
        )
        width = 24 * self.fontMetrics().height()
        self.resize(width, self.heightForWidth(width))

    def _offer(self, points: int) -> None:
        offered = POINTS[self.rounds.value]
        self.points.offer({n: str(n) for n in offered})
        self.points.select(nearest_points(self.rounds.value, points))

    def accept(self) -> None:
        super().accept()
        self._then(Recipe(int(self.seed.value()), self.rounds.value, self.points.value))
