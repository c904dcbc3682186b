"""Files as courses hand them out. expected.json holds the right result for each."""

import json
from pathlib import Path

import pytest

from boostviz.cli.main import main

FOLDER = Path(__file__).parents[1] / "fixtures/course-files"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_course_file_opens_as_it_is(name, capsys, monkeypatch):
    monkeypatch.chdir(FOLDER)
    expected = dict(EXPECTED[name])
    code = main(["fit", name, "--json", "--rounds", "1", *expected.pop("options", [])])
    out, err = capsys.readouterr()
    if "says" in expected:
        assert expected["says"] in out + err
        return
    assert code == 0, err
    report = json.loads(out)
    features = report["features"]
    if isinstance(expected["features"], int) and isinstance(features, list):
        features = len(features)
    found = {
        "rows": report["rows"],
        "class_counts": sorted(report["classes"].values()),
        "features": features,
        "label": report["label"],
    }
    assert {key: found[key] for key in expected} == expected
