TABLE = "x,count,sample_weight,class\n1,2,1/8,a\n2,0,3/8,b\n3,-5,1/4,a\n4,1,1/4,b\n"


def test_one_column_at_a_time_holds_the_weights(user, write):
    def roles():
        return [box.currentText() for box in user.dialog.preview.roles.values()]

    user.open(write(TABLE))
    assert roles() == ["number", "number", "weight", "label"]
    assert "Took “sample_weight” for the rows' starting weights" in user.dialog.notes.text()
    user.pick("Role of count", "weight")
    assert roles() == ["number", "weight", "category", "label"]
    assert "Line 4 has “-5” in column “count”" in user.dialog.problem.text()
    user.pick("Role of x", "weight")
    user.press("Return")
    assert user.points.plot.across.label.toPlainText().strip() in ("count", "sample_weight")
    assert user.points.session.document.dataset.train.weights.tolist() == [1, 2, 3, 4]
