"""A run and its model as JSON. docs/formats.md describes both."""

import json
from dataclasses import asdict
from typing import Any

from boostviz.datasets import pools
from boostviz.datasets.dataset import Dataset
from boostviz.document.document import Document
from boostviz.document.own_stumps import boosted_classes
from boostviz.document.words import DocumentWords
from boostviz.engine.importance import importance
from boostviz.engine.learners.learner import ROOT, Learner
from boostviz.engine.methods.gradient import Gradient
from boostviz.engine.model import Model
from boostviz.engine.run import Run
from boostviz.engine.validation import Validation


def to_json(report: dict[str, Any]) -> str:
    return json.dumps(report, allow_nan=False, indent=1)


def _node(document: Document, model: Model, learner: Learner, m: int) -> dict[str, Any]:
    question = learner.question(m)
    if question is None:
        voted = {"class": document.dataset.classes[learner.vote(m)]} if model.method.joint else {}
        return {"value": learner.value(m), **voted}
    below, above = (_node(document, model, learner, side) for side in learner.sides(m))
    return question.report(DocumentWords(document)) | {"below": below, "above": above}


def _learner(document: Document, model: Model, round: int, booster: int) -> dict[str, Any]:
    entry: dict[str, Any] = {"class": document.dataset.classes[booster]} if model.boosters > 1 else {}
    learner = model.learner(round, booster)
    if learner is None:
        return entry | {
            "feature": None,
            "threshold": None,
            "error": None,
            "alpha": 0.0,
            "z": None,
            "tree": None,
        }
    if document.dataset.is_pool:
        assert learner.feature is not None
        return {
            "name": document.features[learner.feature].name,
            "misses": pools.missed_points(document.dataset, learner.feature),
            "error": learner.error,
            "alpha": learner.alpha,
            "z": learner.z,
        }
    tree = _node(document, model, learner, ROOT)
    entry |= {"feature": tree.get("feature"), "threshold": tree.get("threshold")}
    entry |= {"category": tree["category"]} if "category" in tree else {}
    z = learner.z if model.method.has_z else None
    return entry | {"error": learner.error, "alpha": learner.alpha, "z": z, "tree": tree}


def _settings(document: Document) -> dict[str, Any]:
    """With the criterion and the loss that are in force."""
    method = document.method
    loss = method.objective.name if isinstance(method, Gradient) else None
    return asdict(document.settings) | {"criterion": document.settings.split_by, "loss": loss}


def _table_facts(document: Document, run: Run) -> dict[str, Any]:
    names = [feature.name for feature in document.features]
    shares = importance(run.model, run.population)
    return {
        "label": document.dataset.label,
        "task": document.dataset.task,
        "classes": document.dataset.class_counts(),
        "features": names,
        "importance": dict(zip(names, shares.tolist(), strict=True)),
    }


def _pool_facts(dataset: Dataset) -> dict[str, Any]:
    return {"classifiers": pools.classifier_names(dataset), "points": pools.point_names(dataset)}


def _validation_facts(validation: Validation) -> dict[str, Any]:
    return {
        "folds": validation.folds,
        "baseline": validation.baseline,
        "error": validation.error.tolist(),
        "spread": validation.spread.tolist(),
    }


def run_report(document: Document, run: Run, validation: Validation | None = None) -> dict[str, Any]:
    dataset = document.dataset
    train, test = run.train.errors.tolist(), run.test.errors.tolist() if run.test else None
    return {
        "rows": len(dataset.source_labels),
        **(_pool_facts(dataset) if dataset.is_pool else _table_facts(document, run)),
        "train_rows": len(dataset.train),
        "test_rows": len(dataset.test or ()),
        "settings": _settings(document),
        "stopped": str(run.stopped),
        "start": run.model.start[: run.model.boosters].tolist(),
        **({"cross_validation": _validation_facts(validation)} if validation else {}),
        "rounds": [
            {
                "train_error": train[t],
                "test_error": test and test[t],
                "learners": [_learner(document, run.model, t, b) for b in range(run.model.boosters)],
            }
            for t in range(1, run.rounds + 1)
        ],
    }


def _scheme(model: Model) -> str:
    if not model.classes:
        return "numbers"
    return model.method.multiclass if model.classes > 2 else "binary"


def _model_format(document: Document) -> int:
    """The oldest whose readers would predict rightly."""
    if document.image_features and document.image_features.are_bytes:
        return 3
    return 2 if document.method.fits_residuals or document.has_own_threshold else 1


def model_report(document: Document, model: Model) -> dict[str, Any]:
    dataset = document.dataset
    features: list[dict[str, Any]] = [asdict(feature) for feature in document.features]
    if found := document.image_features:
        features = [feature | found.report(f) for f, feature in enumerate(features)]
    by_gradient = isinstance(model.method, Gradient)
    boosters = [
        {
            "class": boosted,
            **({"start": float(model.start[b])} if by_gradient else {}),
            "learners": [
                _node(document, model, learner, ROOT)
                for t in range(model.rounds)
                if (learner := model.learner(t + 1, b))
            ],
        }
        for b, boosted in enumerate(boosted_classes(document))
    ]
    return {
        "format": _model_format(document),
        "scheme": _scheme(model),
        **({"threshold": document.threshold} if document.has_own_threshold else {}),
        "label": dataset.label,
        "classes": dataset.classes,
        "image_shape": dataset.image_shape,
        "features": features,
        "settings": _settings(document),
        "boosters": boosters,
    }
