import pickle
import subprocess
import sys
from inspect import signature

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sklearn
from joblib.externals.loky import get_reusable_executor
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.feature_selection import SelectFromModel
from sklearn.inspection import partial_dependence, permutation_importance
from sklearn.model_selection import GridSearchCV, TunedThresholdClassifierCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import boostviz
from boostviz import Classifier, InputError, Regressor


def weather(rows=200):
    """A frame, its classes and its amounts. The noise has no bearing on either."""
    random = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "wind": random.normal(size=rows),
            "sky": random.choice(["fog", "rain", "sun"], rows),
            "noise": random.normal(size=rows),
            "day": pd.Categorical(random.choice(["Sat", "Sun"], rows)),
        }
    )
    amounts = 2 * (X["sky"] == "sun") - X["wind"] + random.normal(0, 0.2, rows)
    X.loc[::17, "noise"] = np.nan
    return X, np.where(amounts > 0.7, "walk", "stay"), amounts.to_numpy()


X, CLASSES, AMOUNTS = weather()
WEIGHTS = np.where(CLASSES == "walk", 5.0, 1.0)


def python(program):
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@parametrize_with_checks(
    [
        Classifier(),
        Classifier(rounds=10, depth=2, multiclass="samme"),
        Classifier(rounds=10, algorithm="gradient"),
        Regressor(),
        Regressor(rounds=10, depth=3, algorithm="newton"),
    ]
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("model", "y", "task"),
    [
        (Classifier(), CLASSES, "classes"),
        (Classifier(depth=2, algorithm="real", balance=True), AMOUNTS.round().clip(-1, 1), "classes"),
        (Classifier(bootstrap=True, seed=4), CLASSES, "classes"),
        (Regressor(), AMOUNTS, "numbers"),
        (Regressor(loss="absolute", depth=2), AMOUNTS > 0, "numbers"),
    ],
)
def test_every_stage_is_that_of_fit(model, y, task):
    model.fit(X, y, WEIGHTS)
    run = boostviz.fit(X, y, **model.get_params(), task=task, sample_weight=WEIGHTS)
    assert (model.rounds_, model.stopped_) == (run.rounds, run.stopped)
    assert dict(zip(model.feature_names_in_, model.feature_importances_, strict=True)) == run.importance
    methods = {"predict": run.predict}
    if task == "classes":
        methods |= {"decision_function": run.scores, "predict_proba": run.predict_proba}
    for name, expected in methods.items():
        stages = list(getattr(model, f"staged_{name}")(X))
        assert len(stages) == run.rounds
        for found, round in ((stages[0], 1), (stages[-1], None), (getattr(model, name)(X), None)):
            assert found == pytest.approx(expected(X, round))
    *_, last = model.staged_score(X, y, WEIGHTS)
    assert last == pytest.approx(model.score(X, y, WEIGHTS))


def test_the_defaults_are_those_of_fit():
    usual = {name: each.default for name, each in signature(boostviz.fit).parameters.items()}
    assert Classifier().get_params().items() <= (usual | {"algorithm": "discrete"}).items()
    assert Regressor().get_params().items() <= (usual | {"algorithm": "gradient"}).items()


def test_the_estimator_decides_what_the_labels_are():
    rows = np.arange(40.0)[:, None]
    assert len(Classifier(rounds=2, algorithm="gradient").fit(rows, np.arange(40) * 7).classes_) == 40
    assert Regressor().fit([[0], [0], [1]], [0, 1, 1]).predict([[0]]) == pytest.approx([0.5])
    with pytest.raises(InputError, match=r"one is 0\.5.*Regressor"):
        Classifier().fit(rows, np.arange(40) / 2)
    with pytest.raises(InputError, match="needs classes"):
        Regressor(algorithm="discrete").fit(X, AMOUNTS)
    with pytest.raises(InputError, match=r"Use boostviz\.fit"):
        Classifier(learner="pool").fit(X, CLASSES)


def test_columns_are_matched_by_name():
    model = Classifier().fit(X, CLASSES)
    assert model.feature_names_in_.dtype == object
    reordered = X.iloc[:, ::-1].assign(extra=1)
    for other in (reordered, pl.DataFrame(reordered.to_dict("list")), X.to_numpy()):
        assert_array_equal(model.decision_function(other), model.decision_function(X))
    with pytest.raises(InputError, match=r"lacks the column .sky."):
        model.predict(X.drop(columns="sky"))
    assert not hasattr(model.fit(X.set_axis(range(4), axis=1), CLASSES), "feature_names_in_")


@pytest.fixture
def workers():
    """joblib would keep its processes and threads for later."""
    yield
    get_reusable_executor(reuse=True).shutdown()


def test_a_search_over_a_pipeline_in_two_processes(workers):
    scaled = make_column_transformer((StandardScaler(), ["wind"]), remainder="passthrough")
    search = GridSearchCV(make_pipeline(scaled, Regressor()), {"regressor__rounds": [1, 30]}, n_jobs=2)
    assert search.fit(X, AMOUNTS).best_params_ == {"regressor__rounds": 30}
    assert search.best_score_ > 0.85


@pytest.mark.parametrize("wrapper", [lambda model: model, CalibratedClassifierCV, TunedThresholdClassifierCV])
def test_cross_validation_alone_and_in_wrappers(wrapper):
    assert cross_val_score(wrapper(Classifier(rounds=15)), X, CLASSES, cv=2).min() > 0.85


def test_inspection_and_selection_find_the_telling_columns():
    model = Regressor().fit(X, AMOUNTS)
    losses = permutation_importance(model, X, AMOUNTS, n_repeats=2, random_state=0).importances_mean
    assert set(X.columns[losses > 0.1]) == {"wind", "sky"}
    fog, rain, sun = partial_dependence(model, X, ["sky"], categorical_features=["sky"])["average"][0]
    assert (rain - fog, sun - fog) == pytest.approx((0, 2), abs=0.2)
    selector = SelectFromModel(Regressor()).set_output(transform="pandas")
    assert list(selector.fit_transform(X, AMOUNTS)) == ["wind", "sky"]


def test_weights_are_routed():
    with sklearn.config_context(enable_metadata_routing=True):
        pipeline = make_pipeline(Classifier().set_fit_request(sample_weight=True))
        routed = pipeline.fit(X, CLASSES, sample_weight=WEIGHTS).decision_function(X)
    assert_array_equal(routed, Classifier().fit(X, CLASSES, WEIGHTS).decision_function(X))
    assert not np.allclose(routed, Classifier().fit(X, CLASSES).decision_function(X))


@pytest.mark.parametrize("model", [Classifier(rounds=10), Regressor(rounds=10, depth=3, loss="huber")])
def test_a_pickle_holds_no_rows(model):
    sizes = []
    for rows in (300, 6000):
        frame, classes, amounts = weather(rows)
        frame.index = [f"patient {row}" for row in range(rows)]
        weights = 1 + np.random.default_rng(1).random(rows)
        saved = pickle.dumps(model.fit(frame, classes if isinstance(model, Classifier) else amounts, weights))
        sizes.append(len(saved))
        for values in (frame["wind"].to_numpy(), weights, weights / weights.sum()):
            assert not any(value.tobytes() in saved for value in values)
        assert b"patient" not in saved
    assert sizes[1] <= sizes[0] + 50


def test_a_pickle_predicts_in_a_fresh_process_without_qt(tmp_path):
    model = Classifier(depth=2).fit(X, CLASSES)
    path = tmp_path / "model.pickle"
    path.write_bytes(pickle.dumps((model, X)))
    printed = python(
        f"import pickle, sys; model, X = pickle.load(open({str(path)!r}, 'rb'))\n"
        "print(*model.decision_function(X), *model.feature_importances_)\n"
        "assert 'PySide6' not in sys.modules"
    )
    assert_allclose(
        np.array(printed.split(), float), [*model.decision_function(X), *model.feature_importances_]
    )


def test_without_scikit_learn_only_the_estimators_are_missing():
    assert {"Classifier", "Regressor"} <= set(dir(boostviz))
    printed = python(
        "import sys; sys.modules['sklearn'] = None\n"
        "import boostviz; from boostviz import *; help(boostviz)\n"
        "try: boostviz.Classifier\n"
        "except ImportError as error: print(error)"
    )
    assert "fit(" in printed and "sample_weight" in printed
    assert "need scikit-learn 1.6 or later" in printed
