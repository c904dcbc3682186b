"""The run as a web page: what the file says, and what a browser makes of it."""

import base64
import io
from dataclasses import replace
from html import escape
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

import pytest
from PIL import Image

from boostviz.cli.main import main
from boostviz.document import storage
from boostviz.document.view import REWEIGHT, View
from boostviz.document.work import Work
from boostviz.explain.formula import formula_text
from boostviz.explain.frame import Frame
from boostviz.explain.narration import narrate
from boostviz.ui.export import animation
from tests.cli.browser import chromium


class Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attributes):
        self.tree.start(tag, dict(attributes))
        if tag in ("meta", "link", "img", "input"):
            self.tree.end(tag)

    def handle_endtag(self, tag):
        self.tree.end(tag)

    def handle_data(self, text):
        self.tree.data(text)


@pytest.fixture
def export(qapp, tmp_path):
    def exported(*options):
        path = tmp_path / "run.html"
        assert main(["export", "--size", "300x200", "-o", str(path), *map(str, options)]) == 0
        reader = Reader()
        reader.feed(path.read_text("utf-8"))
        return reader.tree.close()

    return exported


def headings(page):
    return [heading.text for heading in page.iter("h2")]


def picture(image):
    return Image.open(io.BytesIO(base64.b64decode(image.get("src").split(",")[1]))).convert("RGB")


@pytest.mark.parametrize("phases", [False, True])
def test_each_step_says_what_the_window_says(export, tmp_path, phases):
    path = tmp_path / "work.boostviz"
    assert main(["fit", "ten-line", "--save", str(path)]) == 0
    saved = replace(storage.load(path).front, view=View(phases=phases))
    storage.save(path, Work.of(saved))
    page = export(path)
    moments = [(0, REWEIGHT)] + [(t, p) for t in (1, 2, 3) for p in (range(4) if phases else [REWEIGHT])]
    for section, moment in zip(page.iter("section"), moments, strict=True):
        told = narrate(Frame(saved.document, saved.run(), *moment, saved.view))
        sentence, *formulas = section.iter("p")
        assert (headings(section), sentence.text) == ([told.title], told.sentence)
        assert [formula.get("aria-label") for formula in formulas] == list(map(formula_text, told.formulas))
    fractions = [[side.text for side in each] for each in page.iterfind(".//*[@class='fraction']")]
    assert ["3", "14"] in fractions and ["2", "11"] in fractions
    assert "training error 0%" in list(page.iter("img"))[-1].get("alt")
    assert "growing steps" not in page.findtext(".//footer")


@pytest.mark.parametrize("source", [["iris"], ["digits", "--preset", "classic"]])
def test_it_honours_the_round_the_size_and_the_theme(export, source):
    page = export(*source, "--round", 2, "--dark")
    assert headings(page) == ["Round 0 of 2", "Round 1 of 2", "Round 2 of 2"]
    pictures = [picture(image) for image in page.iter("img")]
    assert len({each.tobytes() for each in pictures}) == 9
    assert (pictures[0].size, pictures[0].getpixel((0, 199))) == ((300, 200), (0x12, 0x14, 0x1A))
    assert "--paper: #12141a" in page.findtext(".//style")


def test_a_long_run_says_that_it_skips_rounds(export, monkeypatch):
    monkeypatch.setattr(animation, "_MOST_FRAMES", 1)
    page = export("hill", "--rounds", 100)
    rounds = [int(heading.split()[1]) for heading in headings(page)]
    assert rounds[:7] == [0, 1, 2, 3, 5, 6, 9] and rounds[-1] == 100
    assert "Of 100 rounds, this page shows each up to round 3, and then" in page.findtext(".//footer")


def test_users_text_stays_text(export, write):
    page = export(write("</script><b>$style,kind\n1,<i>'\n2,<u>\n3,<u>\n", "a&amp;$name.csv"))
    assert "a&amp;$name" in page.findtext(".//h1")
    assert "“<u> where </script><b>$style > 1.5”" in "".join(page.itertext())
    assert any("</script><b>" in image.get("alt") for image in page.iter("img"))
    assert not {"b", "i", "u"} & {element.tag for element in page.iter()}


def test_in_a_browser(export, tmp_path):
    export("ten-line")
    path = tmp_path / "run.html"
    twice = tmp_path / "twice.html"
    twice.write_text(2 * f'<iframe srcdoc="{escape(path.read_text("utf-8"))}"></iframe>', "utf-8-sig")
    with chromium(tmp_path / "profile") as browser:
        browser.open(path, 360, 700)
        assert browser.texts("h2") == ["Round 0 of 3"]
        browser.press("ArrowLeft", "ArrowRight", "ArrowRight")
        assert browser.texts("h2") == ["Round 2 of 3"]
        assert browser.texts("#spoken") == ["Round 2 of 3. " + browser.texts(".sentence")[0]]
        browser.click("#slider", 0.98)
        assert browser.texts("h2") == ["Round 3 of 3"]
        browser.click("#back")
        assert browser.texts("h2") == ["Round 2 of 3"]
        browser.press("Home")
        browser.click("#play")
        assert browser.texts("#play") == ["Pause"]
        browser.value("new Promise(done => new MutationObserver(done).observe(play, {childList: true}))")
        assert browser.texts("h2") in (["Round 2 of 3"], ["Round 3 of 3"])
        assert browser.value("document.documentElement.scrollWidth") <= 360
        assert browser.value("[...document.images].every(image => image.naturalWidth > 0)")
        requests = [event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")]
        assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]

        browser.open(twice, 800, 600)
        browser.click("iframe")
        browser.press("End")
        shown = "[0, 1].map(k => frames[k].document.querySelector('.shown h2').textContent)"
        assert browser.value(shown) == ["Round 3 of 3", "Round 0 of 3"]
        assert browser.seen("Log.entryAdded") == browser.seen("Runtime.exceptionThrown") == []

        browser.call("Emulation.setScriptExecutionDisabled", value=True)
        browser.open(path, 1366, 768)
        assert len(browser.texts("h2")) == 4 and browser.texts("button") == []
