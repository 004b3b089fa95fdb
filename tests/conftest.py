import os

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.internal.conjecture import engine

pytest.register_assert_rewrite("support")

# The same examples on every run, however slow the machine, and nothing kept between runs.
settings.register_profile(
    "steady",
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.explicit, Phase.generate, Phase.shrink],
    report_multiple_bugs=False,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("steady")
engine.MAX_SHRINKING_SECONDS = int(os.environ.get("SHRINK_SECONDS", 30))  # its own limit is five minutes


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("TRUCHA_DSL_DEBUG", "1")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    monkeypatch.delenv("NO_COLOR", raising=False)
