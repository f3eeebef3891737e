"""Tests tools/dbgmalloc-report on logs that are written here, and on a log of release 0.1.0."""

import json
import subprocess
import sys
import tempfile
import unittest
import urllib.parse
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

TOOL = Path(__file__).resolve().parents[2] / "tools" / "dbgmalloc-report"
RELEASED_LOG = (Path(__file__).parent / "fixtures" / "version1.jsonl").read_bytes()
HOSTILE_TEXT = "a b#?%<&\"]]>\x00\x1b[2J\x9b\r\n\u2028\u202e\ufffe\ud800é"
ESCAPED_TEXT = r'a b#?%<&"]]>\x00\x1b[2J\x9b\r\n\u2028\u202e\ufffe\ud800é'


def make_record(lines: tuple[int, ...] = (1,), file: str = "a.c", **members: object) -> bytes:
    """Returns a log line for an error whose stack has the source `lines`, innermost first."""
    frames = [{"file": file, "line": line, "function": "f"} for line in lines]
    record = {"version": 1, "kind": "double-free", "level": "error", "message": "text"}
    record |= {"file": file, "line": lines[0], "found": frames} | members
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"


class ReportTest(unittest.TestCase):
    def setUp(self) -> None:
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def run_tool(self, log: bytes, *arguments: str, status: int = 1) -> tuple[str, str]:
        """Returns the standard output and error for `log`, and asserts the exit `status`."""
        (self.directory / "heap.jsonl").write_bytes(log)
        command = [sys.executable, str(TOOL), *arguments, "heap.jsonl"]
        result = subprocess.run(command, cwd=self.directory, capture_output=True, check=False)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertNotIn(b"Traceback", result.stderr)
        return result.stdout.decode(), result.stderr.decode()

    def get_sarif_run(self, log: bytes, status: int = 1) -> dict[str, Any]:
        document = json.loads(self.run_tool(log, "--format=sarif", status=status)[0])
        self.assertEqual(document["version"], "2.1.0")
        return dict(document["runs"][0])

    def get_junit_suite(self, log: bytes, status: int = 1) -> ElementTree.Element:
        return ElementTree.fromstring(self.run_tool(log, "--format=junit", status=status)[0])[0]

    def test_released_log_is_read_whole(self) -> None:
        output, errors = self.run_tool(RELEASED_LOG)
        self.assertEqual(errors, "")
        self.assertIn("subject.c:58: note: freed in double_free\n", output)
        self.assertIn("dbgmalloc: unknown option 'nonsense'", output)
        self.assertIn("2 errors, 1 warning, 0 notes; 0 duplicates removed\n", output)

    def test_byte_order_marks_and_crlf_change_nothing(self) -> None:
        lines = [b"\xef\xbb\xbf" + line + b"\r\n\r\n" for line in RELEASED_LOG.splitlines()]
        self.assertEqual(self.run_tool(b"".join(lines)), self.run_tool(RELEASED_LOG))

    def test_duplicates_have_equal_innermost_frames(self) -> None:
        log = make_record((1, 2, 3, 4, 5), process=1) + make_record((1, 2, 3, 9))
        log += make_record((1, 2, 3, 4, 6), "./a.c", message="other", future_member=[{}])
        log += make_record((1, 2, 3, 4, 5), kind="future-kind")
        self.assertIn("3 errors, 0 warnings, 0 notes; 1 duplicate", self.run_tool(log)[0])
        self.assertIn("4 errors", self.run_tool(log, "--depth=5")[0])
        self.assertIn("2 errors", self.run_tool(log, "--depth=1")[0])

    def test_findings_without_lines_are_told_apart_by_address(self) -> None:
        log = b"".join(
            make_record(file="", found=[{"line": 0, "module": "/bin/app", "offset": offset}])
            for offset in ("0x10", "0x20", "0x10")
        )
        output = self.run_tool(log)[0]
        self.assertIn("/bin/app+0x20: error: text", output)
        self.assertIn("2 errors", output)
        self.assertNotIn("region", json.dumps(self.get_sarif_run(log)))

    def test_truncated_record_loses_no_other(self) -> None:
        fragment = make_record((2,))[:60]
        output, errors = self.run_tool(make_record() + fragment, status=2)
        self.assertIn("1 error,", output)
        self.assertIn("heap.jsonl:2: skipped a truncated", errors)
        self.assertIn("a.c:3: error", self.run_tool(fragment + make_record((3,)), status=2)[0])
        self.assertEqual(self.get_junit_suite(fragment, status=2).get("errors"), "1")
        self.assertFalse(self.get_sarif_run(fragment, 2)["invocations"][0]["executionSuccessful"])

    def test_invalid_input_is_explained(self) -> None:
        for log, expected in (
            (b"a.c:1: error: text log\n", "format=json"),
            (make_record(version=2), "of version 1, not 2"),
            (make_record(line="7"), "member 'line' has the wrong type"),
            (make_record(found=[3]), "expected a JSON object"),
            (make_record(level="fatal"), "'level' is missing or invalid"),
            (b'{"a":' + b"[" * 100000 + b"\n", "malformed"),
        ):
            output, errors = self.run_tool(log + make_record((5,)), status=2)
            self.assertIn(expected, errors)
            self.assertIn("a.c:5: error", output)
        self.assertIn("missing does not exist", self.run_tool(b"", "missing", status=2)[1])

    def test_empty_log_passes(self) -> None:
        self.assertIn("heap.jsonl: the log is empty", self.run_tool(b"", status=0)[1])
        self.assertEqual(self.get_sarif_run(b"", status=0)["results"], [])
        suite = self.get_junit_suite(b"", status=0)
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("1", "0"))

    def test_notes_pass(self) -> None:
        suite = self.get_junit_suite(make_record(kind="reachable", level="note"), status=0)
        self.assertEqual(suite.get("failures"), "0")

    def test_log_that_is_named_twice_is_read_once(self) -> None:
        self.assertIn("0 duplicates", self.run_tool(make_record(), ".")[0])

    def test_sarif_has_locations_and_stacks(self) -> None:
        run = self.get_sarif_run(RELEASED_LOG * 2)
        result = run["results"][1]
        self.assertIn({"id": result["ruleId"]}, run["tool"]["driver"]["rules"])
        self.assertEqual((result["ruleId"], result["occurrenceCount"]), ("double-free", 2))
        self.assertEqual(result["locations"][0]["physicalLocation"]["region"], {"startLine": 59})
        self.assertEqual([len(stack["frames"]) for stack in result["stacks"]], [2, 2, 3])

    def test_sarif_uris_are_encoded_and_relative(self) -> None:
        for file, expected in (
            (f"{self.directory}/src/a b.c", {"uri": "src/a%20b.c", "uriBaseId": "SRCROOT"}),
            ("http://host/a.c", {"uri": "http%3A/host/a.c", "uriBaseId": "SRCROOT"}),
            ("//host/é#.c", {"uri": "file:///host/%C3%A9%23.c"}),
        ):
            location = self.get_sarif_run(make_record(file=file))["results"][0]["locations"][0]
            self.assertEqual(location["physicalLocation"]["artifactLocation"], expected)

    def test_sarif_message_has_no_link_or_placeholder(self) -> None:
        result = self.get_sarif_run(make_record(message="[a](b) {0}"))["results"][0]
        self.assertEqual(result["message"]["text"], r"\[a\](b) {{0}}")

    def test_junit_names_are_unique(self) -> None:
        suite = self.get_junit_suite(make_record((1, 2)) + make_record((1, 3)))
        self.assertEqual(len({case.get("name") for case in suite.iter("testcase")}), 2)
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("2", "2"))

    def test_names_and_messages_stay_text(self) -> None:
        log = make_record(file=HOSTILE_TEXT, message=HOSTILE_TEXT, suppression="@")
        log = log.replace(b"@", b"\xff")
        output = self.run_tool(log)[0]
        self.assertTrue(output.startswith(f"{ESCAPED_TEXT}:1: error: {ESCAPED_TEXT} ["), output)
        self.assertIn("suppression: \ufffd\n", output)
        failure = self.get_junit_suite(log)[0][0]
        self.assertEqual(failure.get("message"), ESCAPED_TEXT)
        self.assertTrue(failure.text and output.startswith(failure.text))
        result = self.get_sarif_run(log)["results"][0]
        self.assertEqual(result["message"]["text"], ESCAPED_TEXT)
        uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        self.assertRegex(uri, r"\A[\w%.]+\Z")
        self.assertEqual(urllib.parse.unquote(uri), HOSTILE_TEXT.replace("\ud800", "?"))


if __name__ == "__main__":
    unittest.main()
