import pytest

from cutcard import Count, CutcardError
from cutcard.game.count import COUNTS

HI_LO = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)


@pytest.mark.parametrize(
    ("spelling", "name"),
    [("HiLo", "hi-lo"), ("hi opt 2", "hi-opt-ii"), ("Hi-Opt 1", "hi-opt-i"), ("red7", "red-seven")],
)
def test_a_name_may_be_spelt_loosely(spelling, name):
    assert Count.parse(spelling) is COUNTS[name]


@pytest.mark.parametrize("name", COUNTS)
def test_a_named_count_reads_back_and_has_its_balance(name):
    count = Count.parse(name)
    assert Count.parse(str(count)) == count
    assert count.imbalance == {"ko": 4, "red-seven": 2}.get(name, 0)
    assert count.true_count == (name not in ("ko", "red-seven", "ace-five"))


@pytest.mark.parametrize(
    "tags", [HI_LO, "-1,1,1,1,1,1,0,0,0,-1", "[\u22121 +1 1 1 1 1; 0, 0, 0, -1.0]"]
)
def test_tags(tags):
    count = Count.parse(tags)
    assert (count.tags, count.true_count, str(count)) == (HI_LO, True, "-1,1,1,1,1,1,0,0,0,-1")


@pytest.mark.parametrize(
    ("name", "decks", "start"), [("hi-lo", 6, 0), ("ko", 1, 0), ("ko", 6, -20), ("red7", 6, -12)]
)
def test_where_the_running_count_starts(name, decks, start):
    assert Count.parse(name).start(decks) == start


@pytest.mark.parametrize(
    ("count", "message"),
    [
        ("hi-low", "hi-lo"),
        ("", "neither a count nor ten tags"),
        ("1,2,3", "ten tags.*not 3"),
        (7, "ten tags"),
        ([1] * 10, "all the same"),
        ([0.3, *HI_LO[1:]], "multiple of 0.5"),
        ([21, *HI_LO[1:]], "tag"),
        ("nan,1,1,1,1,1,0,0,0,-1", "tag"),
    ],
)
def test_bad_counts(count, message):
    with pytest.raises(CutcardError, match=message):
        Count.parse(count)


@pytest.mark.parametrize("option", [{"pivot": 0.2}, {"true_count": "no"}, {"red_sevens": 1}])
def test_bad_options(option):
    with pytest.raises(CutcardError, match=next(iter(option))):
        Count(HI_LO, **option)
