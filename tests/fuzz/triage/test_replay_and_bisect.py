from xml.etree import ElementTree

from iseldiff.fuzz.cases.case import load_case

WRITTEN = {"note": "seen in our JIT", "upstream": "https://example.org/1"}


def test_update_records_each_outcome_and_keeps_notes(inline, save, wrong_code, cured, crash):
    gone, back = save(cured, **WRITTEN), save(wrong_code, status="fixed", **WRITTEN)
    other = save(crash, cause="another assertion", **WRITTEN)
    same = save(crash)
    same.write_text(untouched := f"; a comment of ours\n{same.read_text()}")
    assert inline("replay", "cases").exit_code == 1
    assert inline("replay", "cases", "--update").exit_code == 0
    assert [load_case(path).status for path in (gone, back, other)] == ["fixed", "open", "open"]
    assert load_case(other).cause == crash.cause
    assert all(load_case(path).model_dump(include=set(WRITTEN)) == WRITTEN for path in (gone, back, other))
    assert same.read_text() == untouched
    assert inline("replay", "cases").exit_code == 0


def test_exit_status_for_git_bisect(inline, save, wrong_code, cured, crash):
    def status(*arguments):
        return inline("replay", "--git-bisect", *arguments).exit_code

    assert status(save(cured)) == 0
    assert status(save(wrong_code)) == 1
    assert status(save(crash, cause="another assertion")) == 125
    assert status(save(wrong_code), "--llvm", "build/bin/llc") == 125
    assert status("missing.ll") == 128


def test_junit_and_markdown_survive_any_text(inline, save, wrong_code, cured, tmp_path):
    save(wrong_code)
    save(cured, summary="\x00\x1b[31m ]]> <b> \uffff", note="```")
    (tmp_path / "cases" / "cut|\x01.ll").write_text("define")
    assert inline("replay", "cases", "--junit", "out/j.xml", "--markdown", "out/s.md").exit_code == 2
    suite = ElementTree.parse(tmp_path / "out/j.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert r"\x00\x1b[31m ]]> <b> \uffff" in suite.find("testcase/failure").text
    summary = (tmp_path / "out/s.md").read_text()
    assert "cut\\|" in summary and "\n````\n" in summary


def test_bisect_names_the_builds_and_a_later_pass(iseldiff, save, known_bug):
    builds = [each for release in ("0.50.0", "0.43.0") for each in ("--llvm", f"llvmlite=={release}")]
    old, new = iseldiff("bisect", save(known_bug("aarch64-210470")), *builds, "--json").json["builds"]
    assert (old["affected"], new["affected"]) == (False, True)
    assert (new["blame"]["stage"], new["blame"]["first_pass"]) == ("a later pass", "peephole-opt")
    assert "nsw" in new["blame"]["reason"]


def test_bisect_blames_selection(inline, save, wrong_code):
    output = inline("bisect", save(wrong_code)).stdout
    assert "To blame: selection" in output and "needs no optional pass" in output
