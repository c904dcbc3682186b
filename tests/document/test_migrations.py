import json
import zipfile
from dataclasses import replace
from functools import reduce
from operator import getitem
from pathlib import Path

import numpy as np
import pytest

from boostviz import InputError, Stump
from boostviz.document import migrations, storage
from boostviz.document.catalogue import built_in
from boostviz.document.view import View
from boostviz.document.work import Page, Work

FORMAT_1 = Path(__file__).parents[1] / "fixtures/format-1.boostviz"
ABSENT = object()


@pytest.fixture
def current(tmp_path):
    storage.save(tmp_path / "current.boostviz", storage.load(FORMAT_1))
    return tmp_path / "current.boostviz"


@pytest.fixture
def opened(tmp_path):
    """Open a document with other values at some places in its manifest."""

    def open_changed(path, changes):
        with zipfile.ZipFile(path) as source, zipfile.ZipFile(tmp_path / "changed.boostviz", "w") as target:
            manifest = json.loads(source.read("boostviz.json"))
            for place, value in changes.items():
                *parents, key = (int(part) if part.isdigit() else part for part in place.split("."))
                entry = reduce(getitem, parents, manifest)
                if value is ABSENT:
                    del entry[key]
                else:
                    entry[key] = value
            for name in source.namelist():
                target.writestr(name, json.dumps(manifest) if name == "boostviz.json" else source.read(name))
        return storage.load(tmp_path / "changed.boostviz")

    return open_changed


def test_steps_run_in_order_on_the_manifest_and_the_arrays(monkeypatch):
    def from_2_to_3(manifest, arrays):
        manifest["title"] = manifest["pages"]["points"]["dataset"]["label"]
        arrays["new"] = arrays.pop("old")

    monkeypatch.setitem(migrations.STEPS, 2, from_2_to_3)
    with zipfile.ZipFile(FORMAT_1) as archive:
        manifest = json.loads(archive.read("boostviz.json"))
    label = manifest["pages"]["points"]["label"]
    for page in manifest["pages"].values():
        page["stopped"] = None  # Its model's arrays are not needed then.
    arrays = {"old": np.ones(2)}
    migrations.migrate(manifest, arrays)
    assert (manifest["format"], manifest["title"], list(arrays)) == (3, label, ["new"])


def test_format_1_strings_become_numbers_only_where_numbers_belong(opened):
    changes = {
        "pages.points.choices.0.stump.threshold": "-inf",
        "pages.points.view.probe": ["nan", "inf"],
        "pages.points.name": "nan",
    }
    page = opened(FORMAT_1, changes).pages["points"]
    assert (page.document.choices[1, 0].threshold, page.document.dataset.name) == (-np.inf, "nan")
    np.testing.assert_equal(page.view.probe, (np.nan, np.inf))


def test_the_manifest_is_standard_json_whatever_the_numbers(tmp_path):
    document = built_in("five-points").with_choice(1, 0, Stump(np.int64(1), np.float64(-np.inf)))
    storage.save(tmp_path / "a.boostviz", Work.of(Page(document, View(probe=(np.nan, np.inf)))))
    with zipfile.ZipFile(tmp_path / "a.boostviz") as archive:
        assert json.loads(archive.read("boostviz.json"), parse_constant=pytest.fail)["format"] == 3
    page = storage.load(tmp_path / "a.boostviz").front
    assert page.document.choices == document.choices
    np.testing.assert_equal(page.view.probe, (np.nan, np.inf))


@pytest.mark.parametrize(
    "place",
    [
        "compared.0.trim",
        "compared_round",
        "pages.points.settings.depth",
        "pages.points.features.0.unit",
        "pages.points.choices.0.stump.sign",
        "pages.points.seed",
        "pages.points.stopped",
    ],
)
def test_format_1_without_a_field_that_it_required_is_damaged(opened, place):
    with pytest.raises(InputError, match=f"damaged.*`{place.split('.')[-1]}`"):
        opened(FORMAT_1, {place: ABSENT})


def test_a_field_with_a_default_may_be_absent_and_an_unknown_one_is_passed_over(opened, current):
    whole = storage.load(current).pages["points"]
    changes = {
        "pages.points.document.settings.rounds": ABSENT,
        "pages.points.view.selected": ABSENT,
        "pages.points.view.later": 1,
    }
    page = opened(current, changes).pages["points"]
    assert page.document.settings == replace(whole.document.settings, rounds=50)
    assert page.view == replace(whole.view, selected=None)


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("format", "2"),
        ("format", 0),
        ("pages.points.round", "2"),
        ("pages.points.round", True),
        ("pages.points.view.follow", 1),
        ("pages.points.view.zoom", [0, 1]),
        ("pages.points.dataset.classes", "ab"),
        ("pages.points.dataset.classes", ABSENT),
        ("pages.points.choices.0.stump.threshold", "inf"),
        ("pages.points.stopped", "bored"),
    ],
)
def test_a_wrong_or_missing_value_is_named(opened, current, place, value):
    with pytest.raises(InputError, match=f"damaged.*{place.split('.')[-1]}"):
        opened(current, {place: value})
