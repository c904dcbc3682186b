from boostviz.cli.main import main

TRAIN = "region,kind\n" + "NA,north\nEU,other\n,other\n" * 4
NEW = "region,x\nNA,1\nEU,2\n,3\n"


def predicted(path):
    return [line.split(",")[2] for line in path.read_text("utf-8-sig").splitlines()[1:]]


def test_a_region_called_na_stays_one_when_the_model_is_applied(user, write, tmp_path):
    user.menu("File", "Open…")
    user.choose_file(write(TRAIN))
    assert user.find("Words for missing").text().startswith("NA N/A")
    user.type("Words for missing", '? "not known"', enter=False)
    user.click("Open")
    user.press("End")
    user.menu("File", "Apply the model to a file…")
    user.choose_file(write(NEW, "new.csv"))
    assert user.find("Words for missing").text() == '? "not known"'
    user.click("Write…")
    user.choose_file(tmp_path / "out.csv")
    assert predicted(tmp_path / "out.csv") == ["north", "other", "other"]


def test_a_saved_document_keeps_the_words(write, tmp_path):
    model = str(tmp_path / "model.boostviz")
    main(["fit", str(write(TRAIN)), "--missing", "", "--save", model])
    main(["predict", model, str(write(NEW, "new.csv")), "-o", str(tmp_path / "out.csv")])
    assert predicted(tmp_path / "out.csv") == ["north", "other", "other"]
