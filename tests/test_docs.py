"""The manual's code runs and prints what it shows, its links lead somewhere, and it is complete."""

import dataclasses
import doctest
import inspect
import re
import shlex
from pathlib import Path

import pytest

from theorycheck import _public, results, sensing
from theorycheck.audit.collecting import collect
from theorycheck.claims.base import Metadata

ROOT = Path(__file__).parent.parent
GUIDE = ROOT / "docs" / "guide.md"
PAGES = [*ROOT.glob("*.md"), ROOT / "examples" / "README.md", *(ROOT / "docs").rglob("*.md")]
TEXTS = {page: page.read_text("utf-8") for page in sorted(PAGES)}
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)
REFERENCE = "\n".join(text for page, text in TEXTS.items() if page.parent.name == "reference")


def name(page):
    return page.relative_to(ROOT).as_posix()


def assert_shows(shown, printed):
    """Dots stand for any lines. Which matrices refute a claim can vary with the processor."""
    shown = re.sub(r"\[[-\d/ ]+\]", "[...]", shown)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(shown, printed, flags), printed


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", TEXTS[page]), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def undocumented(names, before=""):
    code = " ".join(re.findall(r"`([^`\n]+)`", BLOCK.sub("", REFERENCE)))
    return [name for name in names if not re.search(rf"(?<!\w){before}{name}\b", code)]


@pytest.mark.parametrize(
    "page",
    [page for page, text in TEXTS.items() if "```python" in text and page != GUIDE],
    ids=name,
)
def test_the_code_on_a_page_runs_and_prints_what_is_shown(page, project, capsys):
    namespace = {"__name__": "manual"}
    for language, block in BLOCK.findall(TEXTS[page]):
        if language == "python":
            exec(compile(block, str(page), "exec"), namespace)
        elif language == "text" and namespace.keys() > {"__name__"}:
            assert_shows(block, capsys.readouterr().out)


def test_following_the_guide_gives_what_it_shows(project):
    lines = []
    for language, block in BLOCK.findall(TEXTS[GUIDE]):
        if language == "python":
            lines[-1:] = block.splitlines()  # The second block replaces the first one's last line.
            project.write("lemmas/gram.py", "\n".join(lines))
        else:
            command, shown = block.split("\n", 1)
            _, program, *arguments = shlex.split(command)
            run = project.pytest if program == "pytest" else project.command
            assert_shows(shown, run(*arguments).stdout)


@pytest.mark.parametrize("page", TEXTS, ids=name)
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", TEXTS[page]):
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_indexes_list_every_page_and_example():
    for folder, pattern in (ROOT / "docs", "**/*.md"), (ROOT / "examples", "*.py"):
        files = {file.relative_to(folder).as_posix() for file in folder.glob(pattern)}
        assert files - set(re.findall(r"\]\((.*?)\)", TEXTS[folder / "README.md"])) <= {"README.md"}


def test_the_reference_has_every_public_name_and_keyword():
    public = {name: value for name, value in vars(_public).items() if not name.startswith("_")}
    assert undocumented(public, before=r"tc\.") == []
    assert undocumented([*sensing.__all__, *Metadata.__annotations__]) == []
    for value in filter(callable, public.values()):
        function = value.__init__ if inspect.isclass(value) else value
        parameters = inspect.signature(function).parameters.values()
        assert undocumented(p.name for p in parameters if p.kind is p.KEYWORD_ONLY) == []


def test_the_reference_has_every_field_of_the_results():
    for schema in filter(dataclasses.is_dataclass, vars(results).values()):
        assert undocumented(field.name for field in dataclasses.fields(schema)) == []


def test_the_reference_has_every_command_and_option(project):
    commands = re.findall(r"^ {4}(\w+) ", project.command("--help").stdout, re.MULTILINE)
    helps = "".join(project.command(command, "--help").stdout for command in commands)
    assert "audit" in commands
    assert undocumented(commands, before="theorycheck ") == []
    assert undocumented(set(re.findall(r"--[a-z-]+", helps)) - {"--help"}) == []


@pytest.mark.parametrize("entry", collect([ROOT / "examples"]).entries, ids=lambda e: e.claim.id)
def test_an_example_is_as_recorded(entry):
    result = entry.claim.check(effort="quick")
    assert result.as_recorded, result
