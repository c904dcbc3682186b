import numpy as np

from boostviz.datasets.tables.assembly import with_test_table
from boostviz.datasets.tables.layout import Overrides
from boostviz.datasets.tables.loading import open_table, table_dataset
from boostviz.datasets.tables.values import Reading


def read(path, *missing, **options):
    return table_dataset(open_table(path, Overrides(missing=missing)), **options)


def test_na_can_be_a_class_beside_gaps_among_numbers(write):
    dataset = read(write("x,region\n1.5,NA\nNA,EU\n3.5,NA\n4.5,\n"), "")
    assert dataset.class_counts() == {"EU": 1, "NA": 2}
    np.testing.assert_array_equal(dataset.train.columns, [[1.5, np.nan, 3.5]])


def test_own_words_and_numbers_mark_gaps(write):
    path = write("n.b.,red,a\n-999.0,N.B.,b\n3.5,blue,a\n4.5,red,-999\n5.5,red,b\n6.5,blue,b\n")
    dataset = read(path, "n.b.", "-999")
    assert dataset.classes == ("a", "b") and dataset.features[1].categories == ("blue", "red")
    np.testing.assert_array_equal(dataset.train.columns[0], [np.nan, np.nan, 3.5, 5.5, 6.5])


def test_a_test_file_is_read_with_the_training_words_unless_it_has_its_own(write):
    train = read(write("region,y\n" + "NA,a\nEU,b\n" * 3), "gap")
    path = write("region,y\nNA,a\ngap,b\n", "test.csv")
    np.testing.assert_array_equal(
        with_test_table(train, open_table(path), Reading()).test.columns, [[1, np.nan]]
    )
    own = open_table(path, Overrides(missing=("NA", "gap")))
    assert np.isnan(with_test_table(train, own, Reading()).test.columns).all()


def test_a_number_marks_gaps_in_an_array_too(tmp_path):
    np.save(tmp_path / "table.npy", [[1.5, 0], [-999, 1], [2.5, 1], [3.5, 0]])
    np.testing.assert_array_equal(
        read(tmp_path / "table.npy", "-999").train.columns, [[1.5, np.nan, 2.5, 3.5]]
    )
