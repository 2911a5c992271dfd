import pytest

from iseldiff.model.shuffles.assembly import shuffle_lines
from iseldiff.model.shuffles.comments import State, parse_comment
from iseldiff.model.shuffles.instructions import decode

COMMENTS = {
    "shufps $225, %xmm1, %xmm0": "xmm0 = xmm0[1,0],xmm1[2,3]",
    "shufps $225, %xmm0, %xmm0": "xmm0 = xmm0[1,0,2,3]",
    "unpcklps 8(%rdi,%rax,4), %xmm0": "xmm0 = xmm0[0],mem[0],xmm0[1],mem[1]",
    "vperm2f128 $40, %ymm2, %ymm1, %ymm0": "ymm0 = zero,zero,ymm2[0,1]",
    "vpunpckldq %xmm1, %xmm0, %xmm0 {%k1} {z}": "xmm0 {%k1} {z} = xmm0[0],xmm1[0],xmm0[1],xmm1[1]",
    "vpmovzxdq %xmm1, %ymm1": "ymm1 = xmm1[0],zero,xmm1[1],zero,xmm1[2],zero,xmm1[3],zero",
    "insertps $208, (%rdi), %xmm2": "xmm2 = xmm2[0],mem[0],xmm2[2,3]",
    "extrq $8, $48, %xmm0": "xmm0 = xmm0[1,2,3,4,5,6],zero,zero,xmm0[u,u,u,u,u,u,u,u]",
}


@pytest.mark.parametrize(("instruction", "comment"), COMMENTS.items())
def test_comment(instruction, comment):
    predicted = decode(instruction, {}).comment()
    assert str(predicted) == comment
    assert parse_comment(comment) == predicted


@pytest.mark.parametrize(
    "instruction",
    [
        "addps %xmm1, %xmm0",
        "movq %rax, %xmm0",
        "movss %xmm0, (%rdi)",
        "pshufb %xmm1, %xmm0",
        "pshufb (%rdi), %xmm0",
        "extrq $3, $8, %xmm0",
        "vshufps $1, (%rdi){1to4}, %xmm1, %xmm0",
        "shufps $1, %xmm1, %xmm0; syscall",
    ],
)
def test_what_has_no_known_lanes_is_not_decoded(instruction):
    assert decode(instruction, {}) is None


@pytest.mark.parametrize("text", ["xmm0 = [1,u,4]", "xmm0 = (xmm1 * xmm0) + xmm2", "16-byte Reload", "xmm0 = ~xmm0"])
def test_other_comments_are_no_shuffles(text):
    assert parse_comment(text) is None


def test_a_control_vector_is_read_from_the_constant_pool():
    [line] = shuffle_lines(
        ".LCPI0_0:\n\t.long\t3   # 0x3\n\t.zero\t4\n\t.long\t0   # 0x0\n\t.long\t5   # 0x5\n\t.text\n"
        "\tvpermilps\t.LCPI0_0(%rip), %xmm0, %xmm1 # 16-byte Folded Reload\n"
        "                # xmm1 = xmm0[3,u,0,1]\n"
    )
    assert str(line.predicted) == str(line.comment) == "xmm1 = xmm0[3,u,0,1]"


@pytest.mark.parametrize(
    ("comment", "false_lane"),
    [
        ("xmm0 = xmm1[1],zero", None),
        ("xmm0 = ymm1[2,3],zero,zero", None),
        ("xmm0 = xmm1[u,u]", None),
        ("xmm0 = xmm1[1,0]", 1),
        ("xmm0 = xmm1[9],zero", 0),
        ("xmm0 = xmm2[1],zero", 0),
        ("xmm0 {%k1} {z} = xmm1[1],zero", 0),
    ],
)
def test_what_a_comment_claims(comment, false_lane):
    source = bytes(range(1, 65))
    assert parse_comment(comment).first_false_lane(State({"zmm1": source}), source[8:16] + bytes(8), 16) == false_lane
