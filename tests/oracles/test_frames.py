from hypothesis import given, seed, settings
from hypothesis import strategies as st

from iseldiff.model.ir.abi import Layout, Place
from iseldiff.oracles.execution.address_space import BELOW
from iseldiff.oracles.execution.frames import Frames, blank_frame


@seed(0)
@settings(database=None, deadline=None)
@given(st.data(), st.integers(0, 80), st.integers(1, 200), st.lists(st.integers(0, 2**64 - 1), min_size=1, max_size=4))
def test_a_value_replaces_the_junk_in_its_own_bits_and_no_others(data, slot, width, junk):
    place = Place("stack", slot, 0, width)
    numbers = [data.draw(st.integers(0, 2**width - 1)) for _ in junk]
    frames = Frames(Layout((place,), ()), junk)
    frames.write(place, numbers)
    assert frames.read(place) == numbers
    low = 8 * (BELOW + 8 * slot)
    for row, (word, number) in enumerate(zip(junk, numbers)):
        filled = int.from_bytes(blank_frame(word, frames.size), "little")
        expected = filled & ~(2**width - 1 << low) | number << low
        assert int.from_bytes(frames.bytes[row * frames.size : (row + 1) * frames.size], "little") == expected
