"""Reading large tables, and the command line from start to end."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.common import fastest, header, line, peak_memory, shown, spheres
from boostviz.datasets.tables.loading import load_table

ROWS = 1_000_000


def write_numbers(path: Path) -> None:
    X, y = spheres(ROWS, 10)
    np.savetxt(path, np.c_[X, y], ["%.6f"] * 10 + ["%d"], ",", header=",".join("abcdefghijy"), comments="")


def write_mixed(path: Path) -> None:
    X, y = spheres(ROWS, 6)
    towns = ["Oslo", "Lima", '"Paris, Texas"', "Köln", "Pune"]
    with path.open("w", encoding="utf-8") as file:
        file.write("id,a,b,c,d,town,size,class\n")
        for i, (a, b, c, d, e, f) in enumerate(X.round(4).tolist()):
            file.write(
                f"{i},{a},{b},{c},{'NA' if i % 50 == 0 else d},{towns[int(9 * e) % 5]},"
                f"{'SML'[int(9 * f) % 3]},{('no', 'yes')[y[i]]}\n"
            )


def command(*arguments: object) -> float:
    words = [sys.executable, "-m", "boostviz", "fit", *map(str, arguments)]
    return fastest(lambda: subprocess.run(words, capture_output=True, check=True))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        numbers, mixed = Path(folder, "numbers.csv"), Path(folder, "mixed.csv")
        write_numbers(numbers)
        write_mixed(mixed)
        header("File", "Reading", "`numpy.loadtxt`", "Peak memory", "`boostviz fit`, 50 rounds")
        for name, path in (("1,000,000 × 11 numbers", numbers), ("1,000,000 × 8 with text and gaps", mixed)):
            peer = (
                shown(fastest(lambda: np.loadtxt(numbers, delimiter=",", skiprows=1)))
                if path is numbers
                else ""
            )
            memory = peak_memory(
                "import pathlib, boostviz.datasets.tables.loading as t; "
                f"t.load_table(pathlib.Path({str(path)!r}))"
            )
            line(name, shown(fastest(lambda path=path: load_table(path))), peer, memory, shown(command(path)))
        line("`five-points`", "", "", "", shown(command("five-points")))
