import pytest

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
