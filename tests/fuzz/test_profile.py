import pytest

from iseldiff.fuzz.plan.workloads import plan
from iseldiff.fuzz.profile import built_in_profiles, from_options, load_profile
from iseldiff.oracles.errors import InputError


def load(tmp_path, content):
    path = tmp_path / "mine.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_profile(str(path))


@pytest.mark.parametrize("name", built_in_profiles())
def test_every_built_in_profile_is_whole(toolchain, name):
    notes = []
    assert plan(name, load_profile(name), from_options({}), toolchain.compiler, notes.append)
    assert notes == [] or name == "numba"  # which is for this machine's CPU alone


def test_a_file_as_people_type_it_means_the_same(tmp_path):
    clean = load(tmp_path, "time: 90s\ntarget: [x86_64]\nopt: [0, 2]\nfail_on: [crash]\n")
    typed = "\ufeff# mine\r\n\r\nTime: 1m30s  # enough\r\nTARGET: X86-64\r\nopt: O0, O2\r\nfail-on: Crash\r\nseed:\r\n"
    assert load(tmp_path, typed) == clean


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("time: 1m\nselecter: dag\n", r"mine.yaml:2: unknown key 'selecter'; did you mean 'selector'\?"),
        ("target:\n  - x86_64\n  - arch64\n", r"mine.yaml:3: target: unknown target 'arch64'; did you mean 'aarch64'"),
        ("selector:\n  aarch64: [dag, globl]\n", r"mine.yaml:2: selector: .* did you mean 'global'"),
        ("operations: [fshll]\n", r"did you mean 'fshl'"),
        ("types: [vectr]\n", r"did you mean 'vector'"),
        ("\ntime: soon\n", r"mine.yaml:2: time: 'soon' is not a time"),
        ("features: avx2\n", r"as in '\+avx2'"),
        ("instructions: [8, 1]\n", r"the smaller number comes first"),
        ("seed: 1\nseed: 2\n", r"mine.yaml:2: 'seed' is given twice"),
        ("time: [1\n", r"mine.yaml:2: "),
        ("# nothing\n", r"the profile is empty"),
        ("- time\n", r"a profile is a mapping"),
        ("extends: hunnt\n", r"did you mean 'hunt'"),
        ("extends: mine.yaml\n", r"in a circle"),
        ("types: " + "[" * 5000 + "]" * 5000, r"nesting"),
        ("seed: !!python/object/apply:os.getpid []\n", r"mine.yaml:1: "),
        ("time: 1m\n".encode("utf-16"), r"mine.yaml:1: not UTF-8"),
    ],
    ids=lambda each: str(each)[:24],
)
def test_a_mistake_is_named_with_its_place(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, content)


def test_a_profile_extends_another_and_options_override_both(tmp_path):
    profile = load(tmp_path, "extends: hunt\noperations: shifts\n").overlaid(from_options({"cases": "5"}))
    assert (profile.guided, profile.operations, profile.cases, profile.time) == (True, ("shifts",), 5, None)


def test_features_choose_their_target_unless_targets_are_named(toolchain):
    [workload] = plan("core", load_profile("core"), from_options({"features": "+avx2"}), toolchain.compiler, print)
    assert [each.target for each in workload.matrices] == ["x86_64"]
    with pytest.raises(InputError, match="not a recognized feature for aarch64"):
        plan(
            "core",
            load_profile("core"),
            from_options({"features": "+avx2", "target": "aarch64"}),
            toolchain.compiler,
            print,
        )
