import errno
import json
import os
import signal
import subprocess
import sys
from itertools import takewhile
from threading import Event
from unittest.mock import MagicMock

import httpx
import pytest
from support.web import serving

from cutcard.cli import main
from cutcard.web.app import make_app
from cutcard.web.guards import LOOPBACK
from cutcard.web.server import listen
from cutcard.web.warmup import Warmup

# `cutcard serve`, with a job that never ends on a thread that a usual exit would wait for.
BUSY_SERVER = """
import threading, cutcard.cli, cutcard.web.warmup
cutcard.web.warmup.STAGES.clear()
threading.Thread(target=threading.Event().wait).start()
cutcard.cli.main(["serve", "--port", "0", "--json"])
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_it_serves_on_loopback_until_ctrl_c():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", BUSY_SERVER], **pipes) as process:
        try:
            address = json.loads("".join(takewhile("}\n".__ne__, process.stdout)) + "}")
            assert address["url"] == f"http://127.0.0.1:{address['port']}"
            assert httpx.get(address["url"], trust_env=False, timeout=60).status_code == 200
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60) == ("", "")
            assert process.returncode == 130
        finally:
            process.kill()


def test_a_port_in_use_is_explained(capsys):
    with listen(LOOPBACK, 0) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 2
    assert f"Port {port} is in use" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "code", "cause"),
    [
        (["--port", "65536"], 0, "from 0 to 65,535"),
        (["--host", ""], 0, "empty"),
        (["--port", "80"], errno.EACCES, "above 1023"),
        (["--host", "elsewhere"], errno.EADDRNOTAVAIL, "not an address of this machine"),
    ],
)
def test_a_bad_address_is_explained(capsys, monkeypatch, flags, code, cause):
    def refuse(*_, **__):
        raise OSError(code, "refused")

    monkeypatch.setattr("socket.create_server", refuse)
    assert main(["serve", *flags]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(("host", "warns"), [("0.0.0.0", True), ("127.0.0.1", False)])
def test_listening_beyond_loopback_brings_a_warning(capsys, monkeypatch, host, warns):
    listen = MagicMock()
    listen().__enter__().getsockname.return_value = (host, 8021)
    monkeypatch.setattr("cutcard.web.server.listen", listen)
    for name in ("cutcard.web.server.make_server", "cutcard.web.app.make_app"):
        monkeypatch.setattr(name, MagicMock())
    monkeypatch.setattr("cutcard.cli.serve.signal", MagicMock())
    assert main(["serve", "--host", host]) == 0
    out, err = capsys.readouterr()
    assert "http://127.0.0.1:8021" in out
    assert ("no password" in err) == warns


def test_a_missing_extra_is_explained(capsys, monkeypatch):
    monkeypatch.setattr("cutcard._extras.find_spec", lambda _: None)
    assert main(["serve"]) == 2
    assert 'pip install ".[web]"' in capsys.readouterr().err


def test_warming_up_goes_on_after_a_stage_fails(caplog):
    reached = Event()
    warmup = Warmup({"exact": lambda: 1 / 0, "simulator": reached.set})
    assert reached.wait(60)
    assert "exact" not in warmup.warming
    assert "Warming up failed" in caplog.text


def test_pages_are_served_while_it_warms_up():
    compiled = Event()
    app = make_app(stages={"exact": compiled.wait})
    with serving(app) as url, httpx.Client(base_url=url, trust_env=False) as client:
        assert client.get("/").status_code == 200
        assert client.get("/api/status").json()["warming"] == ["exact"]
    compiled.set()
