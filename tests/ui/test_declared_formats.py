from tests.datasets.test_formats import SPLIT, X, Y, npz, svm


def test_arrays_are_paired_and_the_pairing_can_be_changed(user, write):
    user.menu("File", "Open…")
    user.choose_file(write(npz(SPLIT | {"parity_train": Y[:12] % 2}), "both.npz"))
    assert user.find("Part").currentText() == "X_train+y_train"
    assert user.find("Test rows").currentText() == "X_test+y_test"
    assert user.dialog.summary.text().startswith("12 to train, 12 to test. 3 classes")
    user.pick("Test rows", "None")
    user.pick("Part", "X_train+parity_train")
    assert user.dialog.summary.text().startswith("12 to train. 2 classes")


def test_a_libsvm_model_labels_rows_with_fewer_indices(user, write, tmp_path):
    user.open(write(svm(X, X[:, 0] > 0, zero_based=False), "train"))
    user.click("Open")
    user.press("End")
    user.menu("File", "Apply the model to a file…")
    user.choose_file(write("0 1:5\n0 1:-5\n", "new"))
    user.click("Write…")
    user.choose_file(tmp_path / "out.csv")
    rows = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[1:]
    assert [row.split(",")[2] for row in rows] == ["1", "0"]
