import re

import pytest
from support import ROOT, cli


def listed(language):
    """The commands under each heading of --help."""
    sections = (each.split(":\n", 1) for each in cli(f"--help --lang {language}").out.split("\n\n") if ":\n" in each)
    return {heading: re.findall(r"(?m)^  ([a-z]+) ", rows) for heading, rows in sections}


@pytest.mark.parametrize(("language", "heading"), [("en", "Check and tune it"), ("es", "Revisar y ajustar")])
def test_every_command_is_listed_once_under_its_job(language, heading):
    sources = {path.stem: path.read_text(encoding="utf-8") for path in (ROOT / "trucha_dsl" / "cli").glob("*.py")}
    commands = [name for name, source in sources.items() if "@common.command" in source]
    jobs = listed(language)
    assert sorted(name for names in jobs.values() for name in names) == sorted(commands)
    assert jobs[heading] == ["validate", "analyze", "diff"]
