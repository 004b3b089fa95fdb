"""`trucha-dsl validate`."""

from collections.abc import Sequence
from pathlib import Path

import click

from trucha_dsl.checks.discovery import find_files
from trucha_dsl.checks.validation import findings_in
from trucha_dsl.cli import common, cores, output
from trucha_dsl.diagnostics import Finding, Misuse, Source, Span, Text
from trucha_dsl.loading.board_file import BoardFile
from trucha_dsl.model import limits
from trucha_dsl.wording.findings import as_annotation, as_record, diagnostic


@common.command
@click.argument(
    "paths", nargs=-1, metavar="[PATH]...", type=click.Path(readable=False), callback=common.expand_wildcards
)
@common.with_option
@common.format_option("text", "json", "github")
@click.option("--strict", is_flag=True)
@click.option("--players", type=common.whole(1, limits.PLAYERS))
def validate(
    paths: Sequence[str], options: Sequence[str], output_format: str, strict: bool, players: int | None
) -> int:
    words = output.messages()
    found: dict[object, Finding] = {}
    boards: dict[Path, None] = {}
    misuses: list[Misuse] = []

    def tell(findings: list[Finding]) -> None:
        """A parent's mistake is told once, not again for each child."""
        new = [each for each in findings if found.setdefault(each.identity, each) is each]
        if output_format == "text":
            output.report(new)
        elif output_format == "github":
            for each in new:
                output.say_annotation(as_annotation(diagnostic(each, words), words))

    for name in paths or ["boards"]:
        try:
            files, others = find_files(name)
        except Misuse as misuse:
            misuses.append(misuse)
        else:
            boards |= dict.fromkeys(files)
            tell([Finding(Span(Source(str(other))), Text("skipped"), severity="note") for other in others])
    checked = 0
    opened = {}
    for path in boards:
        try:
            opened[path] = BoardFile(path)
        except Misuse as misuse:
            misuses.append(misuse)
    with cores.playing_ahead(opened, options, players) as play:
        for file in opened.values():
            try:
                tell(findings_in(file, options, players, play=play))
                checked += 1
            except Misuse as misuse:
                misuses.append(misuse)

    errors, warnings = (sum(each.severity == kind for each in found.values()) for kind in ("error", "warning"))
    if output_format == "json":
        output.say_json({"diagnostics": [as_record(diagnostic(each, words)) for each in found.values()]})
    elif checked:
        key = "report.counts" if errors or warnings else "report.clean"
        output.say(words(key, n=checked, errors=errors, warnings=warnings))
    for each in misuses:
        output.complain(each)
    if misuses:
        return 2
    return 1 if errors or (strict and warnings) else 0
