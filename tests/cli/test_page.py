"""The HTML page, in a real browser."""

import re

from browser import Browser, needs_browser
from support import ROOT, ProgramTest

TRANSFER = ROOT / "csp" / "transfer.csp"


@needs_browser
class Page(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser(cls.addClassCleanup)

    def open(self, *words):
        page = self.folder / "page.html"
        self.run_program("graph", *words, "-o", page)
        self.browser.open(page)
        return page.read_text()

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def arrow(self, label):
        """A selector for the label of the first arrow that starts with this text."""
        find = (
            "[...document.querySelectorAll('#graph .edge text')]"
            ".find(text => text.textContent.trim().startsWith(arguments[0])).closest('.edge').id"
        )
        return f"#{self.browser.evaluate(find, label)} text"

    def test_it_holds_everything(self):
        text = self.open(TRANSFER, "First")
        self.assertEqual(re.findall(r"\b(?:src|href)=|url\(|@import", text), [])
        self.assertIn("Receiver", self.browser.texts("#structure text"))
        self.browser.click("#show-script")
        script = self.run_program("seq", TRANSFER, "First").stdout
        self.assertEqual(self.browser.evaluate("byId('script').innerText").strip(), script.strip())

    def test_picking_lights_components_and_lines(self):
        self.open(TRANSFER, "First")
        self.browser.click(self.arrow("deliver!got"))
        self.assertEqual(self.browser.texts("#structure .lit text"), ["Receiver", "4 states"])
        self.assertIn("[] close -> deliver!got -> ack -> Receiver", self.browser.texts("#source .lit"))
        self.assertEqual(self.browser.texts("#trace"), ["<>"])

    def test_walking_to_the_deadlock(self):
        self.open(TRANSFER, "First")
        self.browser.click(self.arrow("upload?file [#file > 0]"))
        for label in ("τ [#rest == 0]", "cancel", "deliver!got"):
            moves = self.browser.texts("#moves button")
            position = next(i for i, move in enumerate(moves, 1) if move.startswith(label))
            self.browser.click(f"#moves button:nth-child({position})")
        self.assertEqual(self.browser.texts("#trace"), ["<upload?file, τ, cancel, deliver!got>"])
        self.assertIn("stuck", self.browser.texts(".current text"))
        self.assertEqual(self.browser.texts("#moves button"), [])
        self.browser.click("#back")
        self.assertRegex(self.browser.texts("#moves button")[0], "^deliver!got")
        self.browser.click("#s3")
        self.assertEqual(self.browser.texts("#trace"), ["from state 3: <>"])
        self.browser.click("#restart")
        self.assertEqual(self.browser.texts(".current text"), ["0"])

    def test_panning_and_zooming(self):
        def place():
            return self.browser.evaluate("byId('s1').getBoundingClientRect().toJSON()")

        self.open(TRANSFER, "First")
        first = place()
        self.browser.drag("#s1", 60, 25)
        self.assertAlmostEqual(place()["x"], first["x"] + 60, delta=1)
        self.assertEqual(self.browser.texts("#trace"), ["<>"])
        self.browser.turn_wheel("#s1", -100)
        self.assertGreater(place()["width"], first["width"] * 1.1)
        self.browser.click("#graph .fit")
        self.assertEqual(place(), first)

    def test_text_stays_text(self):
        string = r'"</script><!--<img src=x>&amp;\\ @@data@@\""'
        line = f"P = say!{string} -> STOP -- </pre></svg><script>document.title = 1</script>"
        name = "a\"b\\N&<i>.csp"
        self.script(f"channel say : Seq(Char)\n{line}\n", name)
        self.open(name, f"say.{string} -> P")
        self.assertEqual(self.browser.evaluate("document.title"), f"say.{string} -> P")
        self.assertEqual(self.browser.texts("img, i"), [])
        self.assertIn(name, self.browser.texts("h3"))
        for _ in range(2):
            self.browser.click("#moves button")
        self.assertEqual(self.browser.texts("#trace"), [f"<say.{string}, say.{string}>"])
        self.assertEqual(self.browser.texts("#source .lit"), [line])
        self.assertIn(f"say.{string}", self.browser.texts("#script")[0])

    def test_a_partial_graph_has_no_script(self):
        self.open(TRANSFER, "First", "--depth", "1")
        self.assertIn("There is no script", self.browser.texts("#script")[0])
