import pytest

from cutcard import CutcardError, IndexPlay
from cutcard.game.text.indices import Indices, indices_from_table, read_indices, write_indices
from cutcard.game.text.tables import parse_table

HEADER = "hand,upcard,action,index,when\n"
INDICES = Indices((IndexPlay("hard 13", 2, "hit", -1, True), IndexPlay("pair T", 6, "split", 4)), 3)


def test_written_indices_read_back(tmp_path):
    indices = Indices((*INDICES.plays, IndexPlay("soft 19", "A", "double", -2, below=True)), 0)
    write_indices(indices, tmp_path / "indices.csv")
    assert read_indices(tmp_path / "indices.csv") == indices


def test_a_spreadsheet_of_ones_own():
    text = (
        "My indices\nIndex;Hand;Upcard;Action;When;Note\n"
        "+3;Insurance\n-1;Hard 13;2;HIT;<;rare\n\n4;T,T;6;Split\n"
    )
    assert indices_from_table(parse_table(text)) == INDICES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hard 16,T,stand,0", "no header"),
        (HEADER, "no indices"),
        (HEADER + "16,T,stand,0", "line 2: '16' is not a hand"),
        (HEADER + "hard 16,T,stand", "line 2: The index"),
        (HEADER + "hard 16,T,stand,0.5", "whole"),
        (HEADER + "hard 16,T,stand,0,above", "at or above"),
        (HEADER + "hard 16,T,stand,0\nhard 16,T,stand,1", "line 3: Two indices disagree"),
        (HEADER + "insurance,A,insure,3\ninsurance,A,insure,2", "already"),
        (HEADER + "insurance,A,insure,3,below", "at or above"),
        ("hand,upcard,action,index\nhard 13,2,hit,-1,below", "5 cells"),
        ("hand,upcard,action,index,side\nhard 13,2,hit,-1,below", "'when'"),
    ],
)
def test_bad_indices_name_the_cause(text, cause):
    with pytest.raises(CutcardError, match=cause):
        indices_from_table(parse_table(text))
