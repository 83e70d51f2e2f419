from random import Random

import pytest

pytest.importorskip("resource", reason="the fuzzer's resource limits require Unix")

from bench.fuzz import FUZZ_TARGETS, is_accepted


@pytest.mark.parametrize("parser", FUZZ_TARGETS)
async def test_mutated_input_is_parsed_or_rejected_with_a_readable_error(parser):
    outcomes = {await is_accepted(FUZZ_TARGETS[parser](Random(case))) for case in range(300)}
    assert outcomes == {True, False}
