"""The prompt as a person meets it."""

import shutil
import signal

from support import ROOT, ProgramTest
from terminal import Terminal

ENDLESS = """\
channel c : Int
Count(n) = c!n -> Count(n + 1)
answer = 42
assert STOP [T= STOP
assert Count(0) :[deadlock free]
"""
CTRL_C, CTRL_D, UP = "\x03", "\x04", "\x1b[A"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


class OnATerminal(ProgramTest):
    def start(self, name="transfer.csp"):
        shutil.copy(ROOT / "csp" / "transfer.csp", self.folder)
        terminal = Terminal(self.folder, name)
        self.addCleanup(terminal.close)
        self.greeting = terminal.reply()
        return terminal

    def test_a_whole_exploration(self):
        terminal = self.start()
        self.assertEqual(terminal.label, "transfer.csp> ")
        self.assertIn("1  upload?file", terminal.enter(":explore First"))
        self.assertEqual(terminal.label, "transfer.csp (exploring)> ")
        self.assertIn("step 1: upload.<7>", terminal.enter("1 file=<7>"))
        self.assertIn("2  deliver.<7>", terminal.enter(":skip"))
        terminal.enter("cancel")
        terminal.enter("deliver.<7>")
        self.assertIn("no moves: deadlock", terminal.enter("1"))
        self.assertIn("Sender refuses abort", terminal.enter(":why abort"))
        self.assertIn("1  tau (ack)", terminal.enter(":back"))
        terminal.enter(":done")
        self.assertEqual(terminal.label, "transfer.csp> ")
        terminal.press(CTRL_D)
        self.assertEqual(terminal.status(), 0)

    def test_completion(self):
        terminal = self.start()
        self.assertEqual(terminal.enter(":ty\t Repo\t"), "Reporting :: (Bool) -> Proc\n")
        self.assertEqual(terminal.enter("card({|acce\t,reje\t|})"), "2\n")
        self.assertIn("line 33", terminal.enter(":asser\t"))
        self.assertIn('"results"', terminal.enter(":run 1 --form\tjson"))
        self.script("other = 5\n", "elsewhere.csp")
        terminal.enter(":load else\t")
        self.assertEqual(terminal.enter("oth\t + leng\t(<1>)"), "6\n")
        terminal.enter("typedIn = 3")
        self.assertEqual(terminal.enter("typedI\t"), "3\n")

    def test_ctrl_c_stops_the_work_and_keeps_the_script(self):
        terminal = self.start(self.script(ENDLESS).name)
        terminal.enter("mine = answer + 1")
        terminal.press(":check --engine explicit --max-states 100000000000\r")
        terminal.expect("pass")
        terminal.press(CTRL_C)
        self.assertIn("interrupted", terminal.reply())
        self.assertEqual(terminal.enter("mine"), "43\n")

    def test_long_work_shows_progress(self):
        terminal = self.start(self.script(ENDLESS).name)
        terminal.press(":graph Count(0) --concrete --max-states 100000000000\r")
        terminal.expect(r"\d+ states, \d+ a second, .*MiB")
        terminal.press(CTRL_C)
        terminal.expect(r"\r\x1b\[K.*interrupted")

    def test_a_symbolic_graph_shows_progress(self):
        switches = "channel up, down : {0..39}\nSwitch(i) = up.i -> down.i -> Switch(i)\n"
        terminal = self.start(self.script(switches).name)
        terminal.press(":graph ||| i : {0..39} @ Switch(i) --no-reduce --max-states 1000000000\r")
        terminal.expect(r"\d+ states, \d+ a second, .*MiB")
        terminal.press(CTRL_C)
        terminal.expect(r"\r\x1b\[K.*interrupted")

    def test_ctrl_c_drops_the_line_and_the_block(self):
        terminal = self.start()
        terminal.enter(":{")
        self.assertEqual(terminal.label, "| ")
        terminal.press("nonsense")
        terminal.expect("nonsense")
        terminal.press(CTRL_C)
        terminal.reply()
        self.assertEqual(terminal.enter("1 + 1"), "2\n")

    def test_sigterm_ends_it(self):
        terminal = self.start()
        terminal.process.send_signal(signal.SIGTERM)
        terminal.expect("interrupted")
        self.assertEqual(terminal.status(), 3)

    def test_history_outlasts_the_run(self):
        terminal = self.start()
        terminal.enter("6 * 7")
        terminal.press(CTRL_D)
        self.assertEqual(terminal.status(), 0)
        self.assertEqual(self.start().enter(UP), "42\n")

    def test_a_changed_file_is_noted_once(self):
        self.script("x = 1\n", "part.csp")
        terminal = self.start(self.script('include "part.csp"\n').name)
        self.script("x = 22\n", "part.csp")
        self.assertRegex(terminal.enter("x"), "^1\n.*changed on disk")
        self.assertEqual((terminal.enter("x"), terminal.label), ("1\n", "model.csp*> "))
        terminal.enter(":reload")
        self.assertEqual((terminal.enter("x"), terminal.label), ("22\n", "model.csp> "))

    def test_a_broken_script_can_be_mended(self):
        terminal = self.start(self.script("x = ]\n").name)
        self.assertIn("model.csp:1:5: error", self.greeting)
        self.script("x = 10\n")
        terminal.enter(":reload")
        self.assertEqual(terminal.enter("x"), "10\n")
        self.assertIn("error", terminal.enter("head(<>)"))
        terminal.press(":quit\r")
        self.assertEqual(terminal.status(), 0)

    def test_binary_output_is_refused(self):
        terminal = self.start()
        for kind in ("png", "pdf"):
            self.assertIn("-o names a file", terminal.enter(f":graph STOP --format {kind}"))

    def test_pasted_lines(self):
        terminal = self.start()
        text = "f(0) = 1\nf(n) =\n\tn * f(n - 1)\n:eval f(5)\n:explore First\n1\n1\n"
        self.assertRegex(terminal.enter(pasted(text)), r"(?s)^120\n.*> step 2: tau \(submit")
