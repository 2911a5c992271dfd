"""A saved case is its user's: what they write on it stays, and nothing in it chooses a path or steers a terminal."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from iseldiff.fuzz.cases.case import load_case, parse_case
from iseldiff.fuzz.cases.store import Store
from iseldiff.oracles.errors import InputError

SAVED = (Path(__file__).parents[2] / "released/0.1.0/cases/miscompile-aarch64-f2b243fc2d.ll").read_text()
FAST = ("--target=aarch64", "--selector=fast", "--opt=0", "--checks=execution", "--jobs=1")
ESCAPES = "\x1b]0;title\x07\x9b2J\r"


def with_lines(text, *lines):
    return text.replace("; check:", "".join(f"{line}\n" for line in lines) + "; check:")


def annotate(path, *lines):
    path.write_text(text := with_lines(path.read_text(), *lines))
    return text


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        (["; note: later: ask upstream"], "later: ask upstream"),
        (["; note: duplicate of #205600"], "duplicate of #205600"),
        (["; note: naïve, 再現する\u2028\x0c"], "naïve, 再現する"),
        ([";Note:no"], "no"),
        ([";\xa0note:\xa0from\xa0a page"], "from a page"),
        ([";  note: [wip] *important* @me"], "[wip] *important* @me"),
        (['; note: "fixed" #1, they say'], '"fixed" #1, they say'),
        (["; note: > 5 times a day"], "> 5 times a day"),
        (["; note:"], ""),
        (
            ["; note: one", ";   two", "; TODO: three", "; https://example.org"],
            "one two TODO: three https://example.org",
        ),
        (["; note: one", ";", "; note: two"], "one\ntwo"),
        (["; note: 'it''s: quoted'"], "it's: quoted"),
        (["; note: |-", ";   one", ";   two"], "one\ntwo"),
    ],
)
def test_a_note_is_free_text(lines, note):
    assert parse_case(with_lines(SAVED, *lines), Path())[0].note == note


@given(st.text(st.characters(exclude_characters="\r\n", codec="utf-8")))
def test_no_note_damages_a_case(note):
    text = with_lines(SAVED, f"; note: {note}")
    case, layout = parse_case(text, Path())
    assert (case.model_copy(update={"note": ""}).text(), str(layout)) == (SAVED, text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_lines(SAVED, "; note: mine", "; stauts: fixed"), "case.ll:8: .*stauts"),
        (with_lines(SAVED, "; a remark"), "case.ll:7: damaged"),
        (SAVED.replace(";   junk:", ";   note: mine\n;   junk:"), "do not indent"),
        (SAVED.replace("check: execution", "check: miscompile"), "case.ll:7: .*unknown name"),
    ],
    ids=["misspelt", "stray", "indented", "no check"],
)
def test_a_slip_is_named_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        parse_case(text, Path("case.ll"))


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: with_lines(text, "; note: later: ask upstream"),
        lambda text: f"; ours\n{text}",
        lambda text: text.replace("\n  ret", " ; here\n  ret"),
        lambda text: f"{text}; at the end\n",
        lambda text: text.replace("; check: execution", "; check: [execution"),
        lambda text: text.replace("format: 1", "format: 99"),
    ],
    ids=["note", "comment above", "comment inside", "comment after", "damaged", "newer"],
)
def test_meeting_a_fault_again_leaves_an_edited_case_alone(inline, tmp_path, edit):
    (tmp_path / "f.ll").write_text(SAVED.partition("\n\n")[2])
    assert inline("check", "f.ll", *FAST, "--out", "fresh").exit_code == 1
    [fresh] = tmp_path.glob("fresh/cases/*")
    mine = tmp_path / "out/cases" / fresh.name
    mine.parent.mkdir(parents=True)
    # Unedited, a longer case from another LLVM would give way.
    mine.write_text(text := edit(SAVED.replace("22.1.0", "20.1.8").replace("%v1", "%loaded")))
    inline("merge", "fresh", "--out", "out")
    assert mine.read_text() == text
    [finding] = json.loads(inline("check", "f.ll", *FAST, "--out", "out", "--json").stdout)["findings"]
    assert mine.read_text() == text and load_case(tmp_path / finding["path"]).id == finding["id"]
    assert len(Store(tmp_path / "out").load("cases").cases) == 1


@pytest.mark.parametrize(("mark", "end"), [("", "\n"), ("\ufeff", "\r\n")], ids=["plain", "windows"])
def test_update_touches_only_the_lines_that_change(inline, save, cured, tmp_path, mark, end):
    path = save(cured, "elsewhere")
    text = with_lines(path.read_text(), "; note: naïve duplicate of #205600", "; upstream: https://example.org/1#top")
    text = "; ---\n; ours\n; ---\n" + text.replace("\ndefine", "\n; above\ndefine").replace("\n  ret", " ; in\n  ret")
    before = text.replace("; where:", "; # of YAML\n; where:") + "; after"
    path.write_bytes((mark + before.replace("\n", end)).encode())
    path.chmod(0o640)
    (tmp_path / "link.ll").symlink_to(path)
    assert inline("replay", "link.ll", "--update").exit_code == 0
    after = with_lines(before, "; status: fixed")
    assert path.read_bytes() == (mark + after.replace("\n", end)).encode()
    assert (tmp_path / "link.ll").is_symlink() and path.stat().st_mode & 0o777 == 0o640


def test_update_keeps_the_comments_on_a_field_that_changes(inline, save, crash):
    path = save(crash, cause="another", status="fixed")
    path.write_text(
        path.read_text().replace("cause: another", "cause: another # odd").replace(": fixed", ": Fixed # 21")
    )
    assert inline("replay", path, "--update").exit_code == 0
    assert load_case(path).model_dump(include={"cause", "status"}) == {"cause": crash.cause, "status": "open"}
    assert "; # odd\n" in path.read_text() and "; # 21\n" in path.read_text()


@pytest.mark.parametrize("part", ["cases", "pending"])
@pytest.mark.parametrize("out", ["all", "a"])
def test_merge_keeps_what_each_copy_says(inline, save, wrong_code, tmp_path, part, out):
    annotate(save(wrong_code, f"a/{part}"), "; note: first: #1")
    annotate(save(wrong_code, f"b/{part}"), "; upstream: https://example.org/1")
    third = save(wrong_code, f"c/{part}")
    third.write_text(annotate(third, "; note: second").replace("\n  ret", " ; the culprit\n  ret"))
    texts = []
    for _ in range(2):
        assert inline("merge", "a", "b", "c", "--out", out).exit_code == 0
        [path] = (tmp_path / out / part).iterdir()
        texts.append(path.read_text())
    case = load_case(path)
    assert (sorted(case.note.split("\n")), case.upstream) == (["first: #1", "second"], "https://example.org/1")
    assert texts[0] == texts[1] and "; the culprit" in texts[0]


def test_a_note_on_a_pending_finding_moves_to_its_case(inline, wrong_code, cured, tmp_path):
    store = Store(tmp_path / "out")
    annotate(store.hold(wrong_code), "; note: look: #1")
    text = annotate(gone := store.hold(cured), "; note: flaky")
    assert inline("run", "core", "--cases=1", "--checks=execution", "--jobs=1", "--out=out").exit_code == 1
    assert [each.note for each in store.load("cases").cases.values()] == ["look: #1"]
    assert gone.read_text() == text


def test_export_overwrites_only_what_it_wrote(inline, save, crash, wrong_code, tmp_path):
    folder, mine = tmp_path / "bug", tmp_path / "mine.md"
    folder.mkdir()
    (folder / "test.ll").write_text("mine")
    done = inline("export", save(crash), "--out", "bug", "--release", "llvmlite==0.50.0")
    assert done.exit_code == 2 and "test.ll" in done.stderr
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"test.ll": "mine"}
    (folder / "test.ll").unlink()
    assert [
        inline("export", save(case), "--out", "bug", "--release", "llvmlite==0.50.0").exit_code
        for case in (crash, wrong_code)
    ] == [0, 0]
    (folder / "report.md").rename(mine)
    (folder / "report.md").symlink_to(mine)
    (folder / "driver.c").write_text("edited")
    done = inline("export", save(wrong_code), "--out", "bug", "--release", "llvmlite==0.50.0")
    assert done.exit_code == 2 and "report.md, driver.c" in done.stderr
    assert (folder / "report.md").is_symlink() and (folder / "driver.c").read_text() == "edited"


def test_no_field_chooses_a_path(inline, tmp_path, monkeypatch):
    path = tmp_path / "a/b/c/run/cases/case.ll"
    path.parent.mkdir(parents=True)
    path.write_text(SAVED.replace("where: aarch64 fast", "where: /../../escaped dag"))
    monkeypatch.chdir(tmp_path / "a/b/c")
    for done in (inline("export", path, "--release", "llvmlite==0.50.0"), inline("merge", "run", "--out", "all")):
        assert done.exit_code == 2 and "where" in done.stderr
    assert not list(tmp_path.rglob("*escaped*"))


def test_no_text_steers_the_terminal(tmp_path):
    def output(*arguments):
        done = subprocess.run([sys.executable, "-m", *arguments], cwd=tmp_path, capture_output=True)
        text = (done.stdout + done.stderr).decode()
        assert r"\x1b]0;title" in text or "--json" in arguments
        assert not set(text) & set("\x1b\x07\x9b\r")
        return done.stdout

    case = parse_case(SAVED, Path())[0].model_copy(update=dict.fromkeys(("summary", "origin", "llvm"), ESCAPES))
    (tmp_path / "known").mkdir()
    (tmp_path / "known/open.ll").write_text(case.text())
    (tmp_path / f"known/damaged{ESCAPES}.ll").write_text("define")
    (tmp_path / "known/gone.ll").write_text(case.text().replace("sext i1 %v1", "zext i1 %v1"))
    (tmp_path / f"f{ESCAPES}.ll").write_text(case.ir.replace("@f", r'@"\1B[2J"'))
    check = ("iseldiff", "check", f"f{ESCAPES}.ll", *FAST, "--known=known/open.ll")
    output(*check, "--known=known")
    assert json.loads(output(*check, "--json"))["findings"][0]["summary"] == ESCAPES
    output("iseldiff", "export", "known/gone.ll")
    output("iseldiff", "bisect", f"known/damaged{ESCAPES}.ll")
    (tmp_path / f"known/damaged{ESCAPES}.ll").unlink()
    output("pytest", "--iseldiff-cases=known", "--color=no")


def test_a_name_in_any_encoding_is_saved_and_shown(iseldiff, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    (tmp_path / "ir").mkdir()
    (tmp_path / "ir/naïve\udcff.ll").write_text(SAVED.partition("\n\n")[2])
    (tmp_path / "ir/empty\udcff.ll").write_text("")
    done = iseldiff("check", "ir", *FAST, "--json")
    [finding] = done.json["findings"]
    assert (done.returncode, load_case(tmp_path / finding["path"]).origin) == (1, r"ir/naïve\udcff.ll: @f")
