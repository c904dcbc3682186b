"""Two ways to write the vote down: as plain text and as LaTeX. Users' text stays text in both."""

from collections.abc import Sequence
from typing import NamedTuple

from boostviz.explain.markup import latex_text, printable

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Branch(NamedTuple):
    """One leaf of a learner."""

    value: str  # already in the notation
    conditions: tuple[str, ...]  # in plain words; all of them hold

    @property
    def condition(self) -> str:
        """Brackets keep an “or missing” to its own condition."""
        if len(self.conditions) == 1:
            return self.conditions[0]
        return " and ".join(f"({each})" for each in self.conditions)


class Notation:
    """Plain text."""

    preamble: tuple[str, ...] = ()
    sign = "sign"
    argmax = "argmaxₖ"
    dots = "…"
    times = " "
    line_end = "\n"

    def words(self, text: str) -> str:
        return printable(text)

    def number(self, text: str) -> str:
        return text

    def function(self, letter: str, round: int | None = None, owner: str | None = None) -> str:
        """Such as h₁(x). The owner is a class, already in the notation."""
        index = "" if round is None else str(round).translate(_SUBSCRIPTS)
        return f"{letter}{index}(x)" if owner is None else f"{letter}{index}[{owner}](x)"

    def start(self, owner: str | None = None) -> str:
        """F₀, which is the same for every x."""
        return self.function("F", 0, owner).removesuffix("(x)")

    def equation(self, left: str, right: str) -> str:
        return f"{left} = {right}"

    def definition(self, name: str, branches: Sequence[Branch]) -> str:
        """Of a learner with several leaves."""
        *others, last = branches
        if len(others) == 1:
            return f"{name} = {others[0].value} if {self.words(others[0].condition)}, else {last.value}"
        return "\n    ".join(
            [f"{name} =", *(f"{each.value} if {self.words(each.condition)}" for each in branches)]
        )

    def remark(self, text: str) -> str:
        return printable(text)


class Latex(Notation):
    """Inline mathematics, since only that breaks a long sum into lines by itself."""

    preamble = (r"% Needs \usepackage{amsmath}",)
    sign = r"\operatorname{sign}"
    argmax = r"\operatorname{argmax}_k"
    dots = r"\dots"
    times = r"\,"
    line_end = "\n\n"

    def words(self, text: str) -> str:
        return rf"\text{{{latex_text(text)}}}"

    def number(self, text: str) -> str:
        digits, _, exponent = text.replace(",", "{,}").partition("e")
        return rf"{digits} \cdot 10^{{{exponent}}}" if exponent else digits

    def function(self, letter: str, round: int | None = None, owner: str | None = None) -> str:
        index = ",".join(str(part) for part in (round, owner) if part is not None)
        return f"{letter}_{{{index}}}(x)" if index else f"{letter}(x)"

    def equation(self, left: str, right: str) -> str:
        return f"${left} = {right}$".replace("−", "-")

    def definition(self, name: str, branches: Sequence[Branch]) -> str:
        lines = [f"{each.value} & {self.words(f'if {each.condition}')}" for each in branches]
        if len(branches) == 2:
            lines[1] = f"{branches[1].value} & {self.words('otherwise')}"
        return self.equation(name, r"\begin{cases} " + r" \\ ".join(lines) + r" \end{cases}")

    def remark(self, text: str) -> str:
        return latex_text(text)


PLAIN = Notation()
LATEX = Latex()
