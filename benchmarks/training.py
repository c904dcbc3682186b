"""Training and prediction from arrays, beside the peers, each on two threads."""

import os
from pathlib import Path
from typing import Any

import lightgbm
import mlpack
import numpy as np
import xgboost
from sklearn.ensemble import AdaBoostClassifier

import boostviz
from benchmarks.common import fastest, header, line, shown, spheres
from boostviz.datasets.images.sources import ImageSource, handwriting, load_images

Case = tuple[str, np.ndarray, np.ndarray, int]
SHAPES = ((1000, 2, 200), (12_000, 10, 400), (100_000, 50, 100), (300_000, 25, 60), (1_000_000, 2, 100))


def fit_lightgbm(X: np.ndarray, y: np.ndarray, rounds: int, depth: int, categorical: list[int]) -> Any:
    goal = {"objective": "binary"} if y.max() == 1 else {"objective": "multiclass", "num_class": y.max() + 1}
    options = goal | {"max_depth": depth, "num_leaves": 2**depth, "num_threads": 2, "verbose": -1}
    return lightgbm.train(options, lightgbm.Dataset(X, y, categorical_feature=categorical or "auto"), rounds)


def fit_xgboost(X: np.ndarray, y: np.ndarray, rounds: int, depth: int, categorical: list[int]) -> Any:
    goal = (
        {"objective": "binary:logistic"}
        if y.max() == 1
        else {"objective": "multi:softmax", "num_class": y.max() + 1}
    )
    kinds = ["c" if f in categorical else "q" for f in range(X.shape[1])]
    rows = xgboost.QuantileDMatrix(X, y, nthread=2, feature_types=kinds, enable_categorical=True)
    return xgboost.train(goal | {"max_depth": depth, "nthread": 2}, rows, rounds)


def peers(case: Case, depth: int = 1, categorical: list[int] | None = None) -> list[float]:
    return [
        fastest(lambda fit=fit: fit(*case[1:], depth, categorical or []))
        for fit in (fit_lightgbm, fit_xgboost)
    ]


def ours(case: Case, **options: Any) -> float:
    return fastest(lambda: boostviz.fit(case[1], case[2], rounds=case[3], **options))


def digits() -> Case:
    folder = os.environ.get("BOOSTVIZ_REFERENCE_DATA")
    data = (
        load_images(ImageSource(Path(folder, "plate-digits/images_training.txt")))
        if folder
        else handwriting()
    )
    name = "Plate digits" if folder else "Handwriting"
    return f"{name}, 10 classes, 200", data.train.columns.T.copy(), data.train.labels.astype(np.int64), 200


def main_shapes(cases: list[Case]) -> dict[str, float]:
    header(
        "Rows × features, rounds", "boostviz", "LightGBM", "XGBoost", "Gain", "scikit-learn", "Gain", "mlpack"
    )
    best = {}
    for case in [*cases, digits()]:
        name, X, y, rounds = case
        own, others = ours(case), peers(case)
        # These two take minutes on the large shapes. Their rounds all cost alike, so a twentieth are timed.
        share = 20 if X.size > 1e6 else 1
        few = rounds // share
        learn = share * fastest(lambda X=X, y=y, few=few: AdaBoostClassifier(n_estimators=few).fit(X, y))
        pack = share * fastest(
            lambda X=X, y=y, few=few: mlpack.adaboost_train(
                training=X, labels=y, iterations=few, tolerance=1e-300, copy_all_inputs=True
            )
        )
        best[name], mark = min(others), "*" * (share > 1)
        line(
            name,
            shown(own),
            *map(shown, others),
            f"{min(others) / own:.1f}×",
            shown(learn) + mark,
            f"{learn / own:.0f}×",
            shown(pack) + mark,
        )
    return best


def relatives(cases: list[Case], stump_peers: dict[str, float]) -> None:
    header("Gain over the faster peer", "Gini", "Real", "Gentle", "Logit", "Depth 3")
    for case in cases:
        variants = [{"criterion": "gini"}, *({"algorithm": name} for name in ("real", "gentle", "logit"))]
        gains = [stump_peers[case[0]] / ours(case, **options) for options in variants]
        line(case[0], *(f"{gain:.1f}×" for gain in [*gains, min(peers(case, 3)) / ours(case, depth=3)]))


def other_shapes() -> None:
    header("Other data, 100 rounds", "boostviz", "Faster peer", "Gain")
    X, y = spheres(50_000, 20)
    gaps = np.where(np.random.default_rng(2).random(X.shape) < 0.2, np.nan, X)
    letters = np.argsort(np.argsort(X[:20_000, 0] + X[:20_000, 1] ** 2)) * 26 // 20_000
    for name, values, labels, categorical in (
        ("50,000 × 20, about 8 values each", X.round(), y, []),
        ("50,000 × 20 categories of about 30", (4 * (X + 6)).round(), y, list(range(20))),
        ("50,000 × 20, a fifth missing", gaps, y, []),
        ("20,000 × 16, 26 classes", X[:20_000, :16].copy(), letters, []),
        ("2,000 × 5,000", *spheres(2000, 5000), []),
    ):
        case = name, values, labels, 100
        own, other = ours(case, categorical=categorical), min(peers(case, 1, categorical))
        line(name, shown(own), shown(other), f"{other / own:.1f}×")
    new = spheres(1_000_000, 20)[0]
    run, light, extreme = (
        boostviz.fit(X, y, rounds=100),
        fit_lightgbm(X, y, 100, 1, []),
        fit_xgboost(X, y, 100, 1, []),
    )
    own = fastest(lambda: run.predict(new))
    other = min(
        fastest(lambda: light.predict(new, num_threads=2)), fastest(lambda: extreme.inplace_predict(new))
    )
    line("Predicting 1,000,000 × 20", shown(own), shown(other), f"{other / own:.1f}×")


if __name__ == "__main__":
    boostviz.fit([0, 1], [0, 1])
    shapes = [
        (f"{rows:,} × {features}, {rounds}", *spheres(rows, features), rounds)
        for rows, features, rounds in SHAPES
    ]
    relatives(shapes, main_shapes(shapes))
    other_shapes()
