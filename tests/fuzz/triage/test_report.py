import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from iseldiff.fuzz.report.plots import _ticks

MARKUP = "</pre><script>document.title = 'ran'</script><img src=x>"


@pytest.fixture
def page(need):
    need("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()


def test_report_in_a_browser(page, iseldiff, save, known_bug, wrong_code, crash, tmp_path):
    (tmp_path / "guided.yaml").write_text("extends: core\nguided: true\nmax_mismatches: 0\nchecks: [model]\n")
    assert iseldiff("run", "guided.yaml", "--cases", 40, "--seed", 1, "-j", 1, "--out", "out").returncode == 0
    predicted = known_bug("x86_64-205600", checks=("zext",))
    save(predicted, "out/cases", targets=("aarch64", "x86_64"), relevance="ordinary", suspects=("someFunction",))
    save(wrong_code, "out/cases")
    save(wrong_code, "known", note="seen before", upstream="javascript:alert(1)")
    save(crash, "out/cases", evidence={"message": MARKUP}, ir=f"{crash.ir}; {MARKUP}\n")
    assert iseldiff("report", "out", "--known", "known").returncode == 0

    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(url := (tmp_path / "out/report.html").as_uri())
    assert (requests, errors, page.title()) == ([url], [], "iseldiff: out")
    assert [page.inner_text(each) for each in ("#new", "#known")] == ["2", "1"]
    for plot in ("Findings over time", "Opcodes reached over time", "Model agreement on x86_64"):
        expect(page.get_by_role("img", name=plot)).to_be_visible()
    expect(page.locator(f"#{crash.id} .ir")).to_contain_text(MARKUP)
    expect(page.locator("a, img")).to_have_count(0)

    shown = page.locator(".finding:visible")
    page.get_by_label("status").select_option("known")
    expect(shown).to_have_id(wrong_code.id)
    expect(shown).to_contain_text("seen before")
    page.get_by_label("status").select_option("new")
    expect(shown.first).to_have_id(predicted.id)
    expect(shown.first).to_contain_text("someFunction")
    page.get_by_label("target").select_option("aarch64")
    page.get_by_label("search").fill("subreg_to_reg")
    expect(shown).to_have_id(predicted.id)
    expect(shown.get_by_text("Witness")).to_be_visible()
    left, right = (shown.locator(".mir th").nth(side).bounding_box() for side in (0, 1))
    assert left["y"] == right["y"] and left["x"] < right["x"]

    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light


def test_report_of_an_empty_or_wrong_folder(inline, tmp_path):
    assert inline("report", ".").exit_code == 2
    (tmp_path / "runs").mkdir()
    (tmp_path / "runs/cut.json").write_text("{")
    assert inline("report", ".").exit_code == 0
    page = (tmp_path / "report.html").read_text()
    assert "Nothing was found" in page and "cut.json" in page


@pytest.mark.parametrize("most", [0, 0.3, 1, 4, 5, 39.9, 41, 999, 123456])
def test_ticks_cover_the_data(most):
    ticks = _ticks(most)
    assert 2 <= len(ticks) <= 5 and ticks[-1] >= most
