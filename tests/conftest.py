import pytest

pytest.register_assert_rewrite("support")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("TRUCHA_DSL_DEBUG", "1")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    monkeypatch.delenv("NO_COLOR", raising=False)
