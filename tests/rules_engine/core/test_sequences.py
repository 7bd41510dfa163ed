import pickle

from hypothesis import given
from hypothesis import strategies as st

from rules_engine.core.sequences import LazyChain, PersistentList


@given(st.lists(st.integers(0, 20), max_size=20), st.slices(5))
def test_logs_that_branch_behave_as_tuples(branches, part):
    logs, tuples = [PersistentList()], [()]
    for item, branch in enumerate(branches):
        logs.append(logs[branch % len(logs)].appended(item))
        tuples.append((*tuples[branch % len(tuples)], item))
    for log, plain in zip(logs, tuples, strict=True):
        assert log == plain == pickle.loads(pickle.dumps(log)) and hash(log) == hash(plain)
        assert log[part] == plain[part] and tuple(reversed(log)) == plain[::-1]


def test_only_the_run_that_is_looked_into_is_listed():
    runs = LazyChain([(2, lambda: "ab"), (0, None), (10**9, None), (1, lambda: "z")])
    assert (len(runs), runs[1], runs[10**9 + 2]) == (10**9 + 3, "b", "z")
