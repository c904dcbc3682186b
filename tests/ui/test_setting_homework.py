"""Worksheets, keys and variants, written from the window."""


def test_variants_ask_before_replacing_a_key_and_open_unsolved(user, tmp_path):
    old = tmp_path / "hw-2-key.pdf"
    old.write_text("last year's")
    user.menu("File", "New exercise…")
    user.click("Make")
    user.menu("File", "Export a worksheet…")
    user.type("Title", "Week 3", enter=False)
    user.type("Variants", "2", enter=False)
    for answer, files in (("Cancel", 1), ("Replace", 6)):
        user.click("Save…")
        user.choose_file(tmp_path / "hw.pdf")
        assert user.message == "This would also replace “hw-2-key.pdf”."
        user.click(answer)
        assert len(list(tmp_path.glob("hw*"))) == files
    assert user.message.startswith(f"Wrote 6 files to {tmp_path}") and "“hw-2.boostviz”" in user.message
    user.click("OK")
    assert old.read_bytes().startswith(b"%PDF")
    user.open(tmp_path / "hw-2.boostviz")
    assert user.data_name == "Week 3, variant 2"
    assert user.find("My answers") and not user.points.details.isVisible()
