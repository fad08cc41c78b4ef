import codecs
import json
import os
import re
import subprocess
import sys

import msgspec
import pytest
from click.testing import CliRunner

import sidelight
from sidelight.cli import main
from sidelight.cli._streams import write_file
from sidelight.cli.cluster import command
from sidelight.errors import SidelightError
from sidelight.folders import PACKAGE
from sidelight.search import Settings
from support.searches import ESCAPED_TITLES

SAMPLE = PACKAGE / "server/workbench/sample.json"
SEARCH = json.loads(SAMPLE.read_bytes())
COMMAND = [sys.executable, "-m", "sidelight", "cluster"]


def run(*arguments, input=None):
    return CliRunner().invoke(main, ["cluster", *map(str, arguments)], input=input, catch_exceptions=False)


def answers(*arguments, input=None):
    return [json.loads(line) for line in run(*arguments, "-f", "jsonl", input=input).stdout.splitlines()]


def library_clusters(query=SEARCH["query"], **settings):
    return sidelight.cluster(SEARCH["results"], query, **settings).to_dict()["clusters"]


def test_a_file_and_standard_input_give_the_librarys_clusters():
    (answer,) = answers(SAMPLE)
    assert answer["clusters"] == library_clusters() != []
    assert answers(input=SAMPLE.read_bytes()) == answers("-", input=SAMPLE.read_bytes()) == [answer]


def test_one_search_is_chosen_from_a_file_of_many():
    queries = {7: "Big  Cat", "b": "car", "c": "big cat"}
    lines = [{"id": name, "query": query, "results": [{"title": "A"}]} for name, query in queries.items()]
    many = "\n".join(map(json.dumps, lines))
    assert [answer["id"] for answer in answers("--only", "big cat", input=many)] == [7, "c"]
    assert [answer["query"] for answer in answers("--only", 7, "-q", "puma", input=many)] == ["puma"]
    missing, renaming = run("--only", "cat", input=many), run("-q", "car", input=many)
    assert (missing.exit_code, missing.stderr) == (1, "Error: No search has the query or id 'cat'.\n")
    assert (renaming.exit_code, renaming.stdout) == (2, "") and "use --only" in renaming.stderr


def test_searches_with_nothing_to_group_get_ordinary_answers():
    lines = [{"id": n, "results": [{"title": title} for title in ["Cat", "Motor"][:n]]} for n in range(3)]
    got = answers(input="\n".join(map(json.dumps, lines)))
    assert [(a["id"], a["clusters"], a["other"]) for a in got] == [(0, [], []), (1, [], [0]), (2, [], [0, 1])]


def test_every_setting_is_an_option():
    assert {field.name for field in msgspec.structs.fields(Settings)} <= {p.name for p in command.params}


def test_options_win_over_the_files_query_and_settings_one_by_one():
    search = json.dumps({**SEARCH, "settings": {"method": "uhac", "k": 2}})
    (answer,) = answers("-k", 4, "--query", "cat", input=search)
    assert answer["query"] == "cat"
    assert answer["clusters"] == library_clusters("cat", method="uhac", k=4)
    assert len(answer["clusters"]) == 4


def test_one_line_says_what_was_read_and_which_query_was_inferred():
    table = "Article Title,Year\n,2001\n" + "".join(f"Otters {place},2020\n" for place in "ABCDE")
    note = "Read 5 results: title from “Article Title”, no snippet, no url, no rank. "
    note += "Left out: 1 row with no text."
    assert run(input=table).stderr == f"{note} Query inferred: “otters”; --query changes it.\n"
    assert run("-q", "", input=table).stderr == f"{note}\n"
    assert [answers(*option, input=table)[0]["query"] for option in ([], ["-q", ""])] == ["otters", ""]


def test_a_column_can_be_named():
    (answer,) = answers("--column", "snippet=Frage", input="Frage\nWarum?\n")
    assert answer["results"][0]["snippet"] == "Warum?"


@pytest.mark.parametrize("name", ["out.json", "out.jsonl", "out.CSV"])
def test_a_saved_export_clusters_as_its_source_did(name, tmp_path):
    assert run(SAMPLE, "-o", tmp_path / name).stdout == ""
    assert answers(tmp_path / name) == answers(SAMPLE)


@pytest.mark.parametrize("name", ["out.json", "out.csv"])
def test_an_export_reopens_with_its_settings(name, tmp_path):
    options = ["--method", "uhac", "-k", 7]
    run(SAMPLE, "-o", tmp_path / name, *options)
    assert answers(tmp_path / name) == answers(SAMPLE, *options) != answers(SAMPLE)
    assert 'Settings: \\{"method":"uhac","k":7\\}' in run(tmp_path / name, "-f", "markdown").stdout


def test_text_is_not_written_under_a_workbooks_name(tmp_path):
    result = run(SAMPLE, "-f", "csv", "-o", tmp_path / "out.XLSX")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "ends in .csv" in result.stderr


def test_a_refusal_lists_the_paths_that_can_be_chosen():
    file = json.dumps(
        {"news": [{"title": "Otters return"}], "books": [{"title": "Tarka"}, {"title": "Ring"}]}
    )
    refusal = run(input=file)
    assert (refusal.exit_code, refusal.stdout) == (1, "")
    assert "“news” (1 row, first “Otters return”); “books” (2 rows, first “Tarka”)\n" in refusal.stderr
    assert [len(answer["results"]) for answer in answers("--path", "books", input=file)] == [2]


def test_only_a_saved_csv_has_the_mark_that_excel_needs(tmp_path):
    run(SAMPLE, "-o", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes() == codecs.BOM_UTF8 + run(SAMPLE, "-f", "csv").stdout_bytes


@pytest.mark.parametrize(("written", "read"), ESCAPED_TITLES.items())
def test_entities_are_read_in_the_tree_and_kept_in_json(written, read):
    file = json.dumps([{"title": written}])
    assert run(input=file).stdout.endswith(f"#1  {read}\n")
    assert answers(input=file)[0]["results"][0]["title"] == written


def test_the_tree_lists_as_many_results_as_asked():
    def listed(*options):
        return set(re.findall(r"── #(\d+)", run(SAMPLE, *options).stdout.split("Finds")[0]))

    assert set() == listed("--show", 0) < listed("--show", 1) < listed() < listed("--all")
    assert len(listed("--all")) == len(SEARCH["results"])


@pytest.mark.parametrize(
    ("arguments", "input", "message"),
    [
        (["missing.json"], None, "missing.json: No such file"),
        (["."], None, ".: "),
        ([], '{"results": []}\n{"results": [', "standard input: line 2, column 14: malformed JSON"),
        ([], '{"results": [], "id": []}', "id"),
        (["--delta", "nan"], "[]", "delta"),
        (["-o", "missing/out.csv"], "[]", "out.csv: No such file"),
    ],
)
def test_bad_input_gets_one_line_and_no_answer(arguments, input, message):
    result = run(*arguments, input=input)
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert message in line


@pytest.mark.parametrize("arguments", [["-n", "0"], ["--method", "magic"], ["--column", "colour=red"]])
def test_a_bad_option_is_named(arguments):
    result = run(SAMPLE, *arguments)
    assert result.exit_code == 2
    assert arguments[0] in result.stderr.splitlines()[-1]


def test_no_file_is_lost_to_output(tmp_path):
    saved = tmp_path / "saved.csv"
    saved.write_text("title,notes\nCat,mine\n")
    assert run(saved, "-o", saved).exit_code == 2
    assert run("-o", saved, input="{").exit_code == 1
    assert saved.read_text() == "title,notes\nCat,mine\n"


def test_a_disk_that_fills_leaves_the_old_file_and_no_other(tmp_path):
    resource = pytest.importorskip("resource")
    old = tmp_path / "old.csv"
    old.write_text("mine")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(SidelightError, match=r"old\.csv: File too large"):
            write_file(old, ["x" * 200], "utf-8")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert {path: path.read_text() for path in tmp_path.iterdir()} == {old: "mine"}


@pytest.mark.skipif(os.name == "nt", reason="Links and modes are POSIX's")
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    old, link = tmp_path / "old.csv", tmp_path / "link.csv"
    old.touch(0o600)
    link.symlink_to(old)
    write_file(link, ["new"], "utf-8")
    assert (link.is_symlink(), old.read_text(), old.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_output_is_utf_8_in_any_locale_and_scipys_clustering_is_not_loaded():
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run(COMMAND, input="title\n猫\n".encode(), env=os.environ | locale, capture_output=True)
    assert "#1  猫" in done.stdout.decode()
    assert b"sidelight.pipeline" in done.stderr
    assert not re.search(rb"scipy\.(sparse|cluster|optimize)", done.stderr)


def test_on_a_terminal_the_only_escapes_are_our_colours_and_lines_fit(tmp_path):
    pty = pytest.importorskip("pty")
    (tmp_path / "in.json").write_text(
        json.dumps([{"title": "\x1b]0;x\x07\x1b[2J[blink]Cat " + "long " * 40}])
    )
    ours, theirs = pty.openpty()
    terminal = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
    terminal |= {"TERM": "xterm-256color", "COLUMNS": "60"}
    subprocess.run([*COMMAND, tmp_path / "in.json"], stdout=theirs, env=terminal, check=True)
    drawn = os.read(ours, 10_000).decode()
    os.close(ours)
    os.close(theirs)
    plain, colours = re.subn(r"\x1b\[[\d;]*m", "", drawn)
    assert colours
    assert "[blink]Cat" in plain
    assert all(line.isprintable() and len(line) <= 60 for line in plain.splitlines())
