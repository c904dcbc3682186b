"""How time grows with rows, columns and rounds."""

import boostviz
from benchmarks.common import fastest, header, line, shown, spheres


def seconds(rows: int, features: int, rounds: int) -> float:
    X, y = spheres(rows, features)
    return fastest(lambda: boostviz.fit(X, y, rounds=rounds))


if __name__ == "__main__":
    boostviz.fit([0, 1], [0, 1])
    base = seconds(50_000, 10, 100)
    header("50,000 × 10, 100", "10× the rows", "10× the columns", "10× the rounds")
    larger = seconds(500_000, 10, 100), seconds(50_000, 100, 100), seconds(50_000, 10, 1000)
    line(shown(base), *(f"{took / base:.1f}×" for took in larger))
