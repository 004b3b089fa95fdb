"""How many processes sample."""

from types import SimpleNamespace

import pytest
from support import cli


@pytest.mark.parametrize(("platform", "workers"), [("win32", 60), ("linux", 100)])
def test_windows_gets_no_more_workers_than_it_can_wait_on(monkeypatch, platform, workers):
    def pool(jobs, *_):
        raise SystemExit(jobs)

    monkeypatch.setattr("trucha_dsl.analysis.sampled.figures.sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr("multiprocessing.Pool", pool)
    with pytest.raises(SystemExit, match=f"^{workers}$"):
        cli("analyze oca --method simulate --games 100000000 --jobs 100")
