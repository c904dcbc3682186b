"""Each format that declares itself is written by its own library, or as its manual has it, and read back."""

import bz2
import gzip
import io
import json
import lzma
import pickle
import sqlite3
import tarfile
import zipfile

import numpy as np
import pytest
import scipy.io
import scipy.sparse
from scipy.io import arff
from sklearn.datasets import dump_svmlight_file

from boostviz import InputError, limits
from boostviz.cli.main import main
from boostviz.datasets.tables.loading import load_table

RNG = np.random.default_rng(0)
X = RNG.normal(size=(24, 4)).round(3) * (RNG.random((24, 4)) < 0.7)
Y = np.arange(24) % 3
CSV = "a,b,c,d,kind\n" + "".join(f"{','.join(map(str, x))},{y}\n" for x, y in zip(X, Y, strict=True))
ARFF = r"""% A comment, with a quote ' and a brace }
@RELATION 'the weather'

@attribute 'wind speed' REAL % in knots
@attribute sky{sunny, 'light rain', "a,b"}
@attribute grade {1,2,3}
@attribute remark string
@attribute seen date "yyyy-MM-dd HH:mm"
@attribute play {yes,no}
@data
% The first rows
1.5, sunny, 1, 'it\'s dry', "2020-01-01 10:00", yes
?,'light rain',2,dry,?,no % a late comment

-2e1	"a,b"	3	'50% {sure}'	?	yes
4,?,1,dry,?,no
"""
SPARSE_ARFF = """@relation r
@attribute a numeric
@attribute b numeric
@attribute c {p,'q r'}
@attribute class {no,yes}
@data
{0 1.5, 3 yes}
{}
{1 ?, 2 'q r'}, {3}
2,3,p,yes
"""
ORANGE = (
    "who\tsort\tcode\tsize\tw\tjunk\tcolour\n"
    "string\tbig\\ one small\td\tcontinuous\tc\tc\td\n"
    "meta\tclass\t\tunit=cm\tweight\tignore\n"
    "Al\tbig one\t1\t1.5\t1\t7\tred\nBo\tsmall\t2\t?\t2\t8\tred\nCy\tsmall\t1\t3\t1\t9\tblue\n"
)


def saved(save, *arguments, **named):
    file = io.BytesIO()
    save(file, *arguments, **named)
    return file.getvalue()


def mat(arrays, **options):
    return saved(scipy.io.savemat, arrays, **options)


def npz(arrays):
    return saved(np.savez_compressed, **arrays)


def svm(x, y, **options):
    return saved(lambda file: dump_svmlight_file(x, y, file, **options))


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def names(dataset):
    return [feature.name for feature in dataset.features]


def labels(dataset):
    return [dataset.classes[k] for k in dataset.train.labels]


@pytest.fixture
def fit(capsys):
    def command(*arguments):
        code = main(["fit", *map(str, arguments), "--json", "--rounds", "3"])
        out, err = capsys.readouterr()
        assert code == 0, err
        return json.loads(out)

    return command


RECORDS = np.rec.fromarrays([*X.T, Y], names="a,b,c,d,kind")
SAME_TABLE = {
    "one-based.svm": svm(X, Y, zero_based=False),
    "zero-based.txt": svm(X, Y, comment="made up: 1:2", query_id=Y + 1),
    "svm.bz2": bz2.compress(svm(X, Y)),
    "column.mat": mat({"X": X, "y": Y[:, None], "k": 3}),
    "row.mat": mat({"y": Y, "X": X, "mean": X.mean(axis=0)}, do_compression=True),
    "sideways.mat": mat({"X": X.T, "y": Y}),
    "one-hot.mat": mat({"inputs": X.T, "targets": np.eye(3)[Y].T}),
    "sparse.mat": mat({"fea": scipy.sparse.csc_matrix(X), "gnd": Y}),
    "struct.mat": mat({"set": {"X": X, "y": Y}}),
    "cells.mat": mat({"meas": X, "species": Y.astype(str).astype(object)}),
    "version4.mat": mat({"X": X, "y": Y}, format="4"),
    "matrix.npy": saved(np.save, np.asfortranarray(np.c_[X, Y]).astype(">f8")),
    "records.npy": saved(np.save, RECORDS),
    "words.npy": saved(np.save, np.c_[X, Y].astype(str)),
    "unnamed.npz": saved(np.savez, X, Y),
    "bytes.npz": npz({"target": Y.astype("S"), "data": X, "feature_names": list("abcd")}),
    "table.csv.gz": gzip.compress(CSV.encode()),
    "table.csv.xz": lzma.compress(CSV.encode("utf-16")),
    "mac.zip": zipped({"__MACOSX/d/._t.csv": "\0\5" * 900, "d/.DS_Store": "x" * 900, "d/t.csv": CSV}),
    "readme.zip": zipped({"README.txt": "words " * 900, "t.csv.gz": gzip.compress(CSV.encode())}),
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_what_a_library_wrote_comes_back(write, name):
    dataset = load_table(write(SAME_TABLE[name], name))
    np.testing.assert_array_equal(dataset.train.columns, X.T)
    assert labels(dataset) == list(map(str, Y))


def test_arff_agrees_with_scipy(write):
    head = "@relation r\n" + "".join(f"@attribute {name} numeric\n" for name in "abcd")
    text = head + "@attribute kind {0,1,2}\n@data\n" + CSV.partition("\n")[2].replace("-0.0,", "?,")
    theirs, _ = arff.loadarff(io.StringIO(text))
    dataset = load_table(write(text))
    np.testing.assert_array_equal(dataset.train.columns, [theirs[name] for name in "abcd"])
    assert labels(dataset) == theirs["kind"].astype(str).tolist()


def test_arff_quoting_comments_and_types(write):
    dataset = load_table(write(ARFF.replace("\n", "\r\n"), encoding="utf-8-sig"))
    assert [(each.name, each.categories) for each in dataset.features] == [
        ("wind speed", None),
        ("sky", ("a,b", "light rain", "sunny")),
        ("grade", ("1", "2", "3")),
    ]
    np.testing.assert_array_equal(dataset.train.columns[:2], [[1.5, np.nan, -20, 4], [2, 1, 0, np.nan]])
    assert labels(dataset) == ["yes", "no", "yes", "no"]


def test_sparse_arff_omits_zeros_and_first_values(write):
    dataset = load_table(write(SPARSE_ARFF))
    np.testing.assert_array_equal(dataset.train.columns, [[1.5, 0, 0, 2], [0, 0, np.nan, 3], [0, 0, 1, 0]])
    assert labels(dataset) == ["yes", "no", "no", "yes"]
    np.testing.assert_allclose(dataset.train.weights / dataset.train.weights[0], [1, 1, 3, 1])


def test_listed_values_are_neither_missing_nor_merged(write):
    text = "@relation r\n@attribute x real\n@attribute c {NA,a,A}\n@data\n1,NA\n2,a\n3,A\n4,?\n"
    assert labels(load_table(write(text))) == ["NA", "a", "A"]


@pytest.mark.parametrize("kind", ["numeric", "{" + ",".join(map(str, range(40))) + "}"])
def test_the_declared_type_settles_classes_or_numbers(write, kind):
    count = 5 if kind == "numeric" else 40
    rows = "".join(f"{i % 7}.5,{i % count}\n" for i in range(45))
    dataset = load_table(write(f"@relation r\n@attribute x real\n@attribute class {kind}\n@data\n{rows}"))
    assert dataset.has_numbers == (kind == "numeric")


def test_orange_rows_of_types_and_flags(write):
    dataset = load_table(write(ORANGE, "t.tab"))
    assert (names(dataset), dataset.weight_column, dataset.name_column) == (
        ["code", "size", "colour"],
        "w",
        "who",
    )
    assert dataset.features[0].categories == ("1", "2")
    assert labels(dataset) == ["big one", "small", "small"]


@pytest.mark.parametrize("top", ["", "Patients;;;;;\n\n", "sep=;\n"])
def test_orange_flagged_names(write, top):
    dataset = load_table(
        write(top + "cD#ill;i#a;mC#b;D#c;size;class\n1;1;5;1;1,5;x\n0;2;5;2;2,5;y\n1;3;6;1;3;x\n")
    )
    assert (dataset.label, names(dataset)) == ("ill", ["c", "size", "class"])
    assert dataset.features[0].categories == ("1", "2")
    assert dataset.train.columns[1].tolist() == [1.5, 2.5, 3]


@pytest.mark.parametrize(
    "text",
    [
        "cap,stem,kind\nc,s,d\nc,w,m\nd,s,d\n",
        "C#,item#2,kind\n1,2,a\n2,1,b\n3,3,a\n",
        "1 12:30 a\n2 13:45 b\n3 12:30 a\n",
    ],
)
def test_look_alikes_stay_plain_tables(write, text):
    assert len(load_table(write(text)).train) == 3


def test_libsvm_numbers_and_a_named_label(write, fit):
    dataset = load_table(write(svm(X, X.sum(axis=1) + 0.5)))
    np.testing.assert_allclose(dataset.train.labels, X.sum(axis=1) + 0.5)
    report = fit(write(ORANGE, "t.tab"), "--label", "colour")
    assert report["label"] == "colour"


@pytest.mark.parametrize("rows", ["0 2:-1\n1 2:1\n", "0 2:-1 9:4\n1 0:3 2:1\n"])
def test_a_libsvm_test_file_may_use_other_indices(write, fit, rows):
    report = fit(write("0 1:1 2:-1\n1 1:1 2:1 3:1\n0 2:-2 3:1\n1 2:3\n"), "--test", write(rows, "test"))
    assert (report["test_rows"], report["rounds"][-1]["test_error"]) == (2, 0)


SPLIT = {"X_test": X[12:], "y_test": Y[12:], "X_train": X[:12], "y_train": Y[:12]}
HALVES = CSV.splitlines(keepends=True)


def column_text(array):
    return saved(np.savetxt, array, delimiter=",", fmt="%g")


@pytest.mark.parametrize(
    "content",
    [
        npz(SPLIT),
        mat({name.replace("_", ""): array for name, array in SPLIT.items()}),
        zipped({"d/test.csv": "".join(HALVES[:1] + HALVES[13:]), "d/train.csv": "".join(HALVES[:13])}),
        zipped({f"{name}.csv": column_text(array) for name, array in SPLIT.items()}),
    ],
    ids=["npz", "mat", "zip", "zip with label files"],
)
def test_training_is_paired_with_test(write, fit, content, capsys, tmp_path):
    path = write(content, "both")
    report = fit(path, "--save", tmp_path / "m.boostviz")
    assert (report["train_rows"], report["test_rows"], len(report["features"])) == (12, 12, 4)
    assert fit(path, "--holdout", "0")["test_rows"] == 0
    assert main(["predict", str(tmp_path / "m.boostviz"), str(path)]) == 0
    rows = capsys.readouterr().out.splitlines()[1:]
    assert [[float(cell) for cell in row.split(",")[:4]] for row in rows] == X[12:].tolist()


def test_options_change_the_pairing(write, fit):
    path = write(npz({"X": X, "y": Y, "parity": Y % 2, "more": X[:5], "more_y": Y[:5]}), "a.npz")
    assert len(fit(path)["classes"]) == 3
    assert len(fit(path, "--part", "X+parity")["classes"]) == 2
    assert fit(path, "--test-part", "more+more_y")["test_rows"] == 5


def test_gaps_in_an_array_are_missing(write):
    gappy = np.where(X == 0, np.nan, X)
    dataset = load_table(write(npz({"X": gappy, "y": np.where(Y == 2, np.nan, Y)})))
    np.testing.assert_array_equal(dataset.train.columns, gappy[Y < 2].T)


def tar(file):
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("t.csv"))


def database():
    connection = sqlite3.connect(":memory:")
    connection.execute("create table t (a)")
    content = connection.serialize()
    connection.close()
    return content


REFUSED = {
    "pickled Python objects": saved(np.save, np.array([{}, 1], object)),
    "Python pickle": pickle.dumps({"X": X}),
    "never opened": pickle.dumps(X, protocol=2),
    "-v7": b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM" + bytes(384) + b"\x89HDF\r\n\x1a\n",
    "RData file": gzip.compress(b"RDX3\nX\n\0\0\0\3"),
    "readRDS": lzma.compress(b"X\n\0\0\0\3\0\4\3\1"),
    "read_parquet": b"PAR1\x15\x04",
    "SQLite": database(),
    "tar archive": saved(tar),
    "as images": npz({"x": np.zeros((4, 3, 3, 2, 2))}),
    "cannot be unpacked": gzip.compress(CSV.encode())[:-20],
    "packed too many times": gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"a,b")))),
    "Too many columns": b"1 1:1\n-1 3000000000:1\n",
    "Too many values": mat({"X": scipy.sparse.csc_matrix((10**6, 1000)), "y": Y}),
    "Line 2 should be": b"1 1:1\n-1 1:1 2\n",
    "Line 2 has the same index": b"1 1:1\n-1 1:1 1:2\n",
    "several labels": b"1,2 1:1\n",
    "relational": b"@relation r\n@attribute bag relational\n",
    "no “@data”": b"@relation r\n@attribute a real\n",
    "Line 8 should be": SPARSE_ARFF.replace("{}", "{4 1}").encode(),
    "Line 16 has 5 cells": ARFF.replace("4,?,", "4,").encode(),
}


@pytest.mark.parametrize("says", REFUSED)
def test_a_refusal_names_the_cause(write, says):
    with pytest.raises(InputError, match=says):
        load_table(write(REFUSED[says]))


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        bz2.compress,
        lambda data: zipped({"t.csv": data}),
        lambda data: npz({"X": np.frombuffer(data, np.uint8)}),
        lambda data: mat({"X": np.frombuffer(data, np.uint8)}, do_compression=True),
    ],
)
def test_unpacking_stops_at_the_limit(write, monkeypatch, pack):
    monkeypatch.setattr(limits, "FILE_BYTES", 5000)
    with pytest.raises(InputError, match="unpacked bytes"):
        load_table(write(pack(b"1,2\n" * 5000)))
