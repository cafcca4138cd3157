import pytest
from openpyxl import Workbook

from cutcard.game.chart import Chart

PRINTED = """\
hand,2,3,4,5,6,7,8,9,T,A
hard 5-8,H,H,H,H,H,H,H,H,H,H
hard 9,H,Dh,Dh,Dh,Dh,H,H,H,H,H
hard 10,Dh,Dh,Dh,Dh,Dh,Dh,Dh,Dh,H,H
hard 11,Dh,Dh,Dh,Dh,Dh,Dh,Dh,Dh,Dh,H
hard 12,H,H,S,S,S,H,H,H,H,H
hard 13-15,S,S,S,S,S,H,H,H,H,H
hard 16,S,S,S,S,S,H,H,Rh,Rs,Rh
hard 17+,S,S,S,S,S,S,S,S,S,S
soft 13-17,H,H,H,Dh,Dh,H,H,H,H,H
soft 18,S,Ds,Ds,Ds,Ds,S,S,H,H,H
soft 19+,S,S,S,S,S,S,S,S,S,S
pair 2-3,Ph,Ph,P,P,P,P,H,H,H,H
pair 4,H,H,H,Ph,Pd,H,H,H,H,H
pair 5,Dh,Dh,Dh,Dh,Dh,Dh,Dh,Dh,H,H
pair 6-7,P,P,P,P,P,H,H,H,H,H
pair 8,P,P,P,P,P,P,P,P,P,Rp
pair 9,P,P,P,P,P,S,P,P,S,Ps
pair T,S,S,S,S,S,S,S,S,S,S
pair A,P,P,P,P,P,P,P,P,P,P
"""


@pytest.fixture(scope="session")
def printed():
    """The text of a plausible chart that uses every code."""
    return PRINTED


@pytest.fixture(scope="session")
def chart():
    return Chart.parse(PRINTED)


@pytest.fixture
def saved(tmp_path):
    """A function that saves text under a name, and gives the path."""

    def save(text, name="mine.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def workbook(tmp_path):
    """A function that saves sheets, each given as its rows, and gives the path."""

    def save(**sheets):
        book = Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name == "hidden" else "visible"
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "mine.xlsx")
        return tmp_path / "mine.xlsx"

    return save
