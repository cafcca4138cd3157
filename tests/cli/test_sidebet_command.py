import csv
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "lucky_sevens.py"


def test_the_sheet(text):
    printed = text("sidebet 21+3 --rules 8D --pays 100,40,30,10,5")
    assert "suited trips 2,912 0.00024446 100 +0.024446" in printed
    assert "House edge 3.7039%" in printed


@pytest.mark.parametrize("bet", ["lucky-ladies", "match-the-dealer", "bust-it", "insurance"])
def test_text_and_json_agree(text, answer, bet):
    assert f"House edge {answer(f'sidebet {bet}')['house_edge']:.4%}" in text(f"sidebet {bet}")


def test_depleted_shoes(answer):
    assert answer("sidebet royal-match --unseen 'K♥ qh:2 10s'")["hit_rate"] == 0.5
    assert answer("sidebet perfect-pairs --rules 1D --seen 'Kh 6s'")["combinations"] == 1225
    assert answer("sidebet insurance --unseen 5TT")["house_edge"] == -1
    assert answer("sidebet insurance --rules 1D --seen 234")["house_edge"] == 0
    for seen in ("Kh 6s:2", "K 6s:2", "6: 2, Kh"):
        assert answer(f"sidebet buster --seen '{seen}'") == answer("sidebet buster --seen K66")


def test_a_suited_shoe_is_described_briefly(text):
    assert "deal: full, less 6s:2 Kh Pays" in text("sidebet 21+3 --seen 'Kh 6s:2'")
    assert "deal: 6s:2 Kh Pays" in text("sidebet 21+3 --unseen 'Kh 6s:2'")


def test_no_cell_looks_like_a_formula_or_needs_escaping(text):
    text("sidebet insurance --pays 3 --countability --shuffles 20 --seed 1 --csv sheet.csv")
    for row in csv.reader(Path("sheet.csv").read_text().splitlines()):
        for cell in row:
            assert not cell.startswith(("=", "+", "-", "@", "'")) or float(cell) <= 0


@pytest.mark.parametrize("pays", ["pays = [10, 3]", '[pays]\nsuited = 3\n"royal match" = 10'])
def test_a_pay_table_in_toml(answer, pays):
    Path("table.toml").write_text(f'bet = "Royal Match"\n{pays}')
    assert answer("sidebet table.toml") == answer("sidebet royal-match --pays 10,6:2")


def test_pays_from_a_file(answer):
    Path("pays.csv").write_text("outcome,pays\nsuited,3\nroyal match,10\n")
    typed = answer("sidebet royal-match --pays 10,3")
    assert answer("sidebet royal-match --pays pays.csv") == typed


def test_the_example_bet(answer):
    assert answer(f"sidebet '{EXAMPLE}'")["hit_rate"] == 1 / 13


def test_countability_takes_the_pays_the_table_and_the_run(answer):
    run = "--countability --cut-card 200 --shuffles 50 --seed 3 --csv sheet.csv"
    data = answer(f"sidebet insurance --pays 2.2 {run}")
    counted = data["countability"]
    assert counted["ev"] == pytest.approx(-data["house_edge"]) == 3.2 * 96 / 311 - 1
    assert (counted["table"]["cut_card"], counted["shuffles"], counted["seed"]) == (200, 50, 3)
    saved = Path("sheet.csv").read_text()
    assert f"countability.perfect.edge,{counted['perfect']['edge']}" in saved


def test_csv_holds_the_json(answer):
    data = answer("sidebet buster --csv sheet.csv")
    header, *rows = csv.reader(Path("sheet.csv").read_text().splitlines())
    assert dict(zip(header, rows[0], strict=True)) == {
        key: str(value) for key, value in data["outcomes"][0].items()
    }
    assert ["house_edge", str(data["house_edge"])] in rows


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("21+3 --pays 9,9", "suited trips, straight flush, trips, straight, flush"),
        ("royal-match --pays 1,000", "Write each pay like 1000"),
        ("royal-match --pays 5,-2", "The pay for 'suited'"),
        ("royal-mach", "Did you mean 'royal-match'"),
        ("21+3 --seen 'Kh 6'", "depends on suits"),
        ("21+3 --rules 1D --seen Kh:2", "need 2 of Kh"),
        ("21+3 --seen Kh --unseen Ks", "not both"),
        ("21+3 --unseen 'Kh Ks'", "could run out"),
        ("buster --unseen 2345", "could run out"),
        ("insurance --rules 1D --seen AAAA", "need 1 of A"),
        ("21+3 --penetration 5/6", "need --countability"),
        ("21+3 --countability --seen Kh", "whole shoes"),
        ("empty.py", "bet = SideBet"),
        ("empty.toml", "two keys"),
    ],
)
def test_bad_input(run, line, message):
    Path("empty.py").touch()
    Path("empty.toml").touch()
    status, out, err = run(f"sidebet {line}")
    assert (status, out) == (2, "")
    assert message in err


def test_a_sheet_does_not_import_numba():
    code = "import sys, cutcard.cli as c; c.main(['sidebet', 'buster']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "House edge" in done.stdout
    assert "numba" not in done.stdout.split()
