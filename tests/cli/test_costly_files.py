"""Small files that would be dear to read, by every way in."""

import subprocess
import sys
import tomllib

import pytest

from ballonet.reading import read_toml

CAPPED = (
    "import resource; resource.setrlimit(resource.RLIMIT_AS, (450_000_000,) * 2);"
    "from ballonet.cli import main; main()"
)
START = 'rules = "freeplay"\n'
DEEP = "a key is nested more than 12 deep, at line 2"
LONG = "a number has over 3,000 digits, at line 2"


def each(pattern, count):
    return "".join(pattern.format(number) for number in range(count))


COSTLY = {
    "a dotted key": ("a." * 14_000 + "a = 1", DEEP),
    "one of 2 MB": ("a." * 990_000 + "a = 1", DEEP),
    "a quoted one": ("\"a\" . 'b' . " * 2000 + "a = 1", DEEP),
    "a header": ("[[" + "a." * 14_000 + "a]]", DEEP),
    "one in an inline table": ('house = { b = "\\\\", ' + "a." * 14_000 + "a = 1 }", DEEP),
    "hexadecimal": ("seed = 0x" + "f" * 5000, LONG),
    "octal": ("seed = 0o" + "7" * 5000, LONG),
    "binary": ("seed = 0b" + "1" * 20_000, LONG),
    "decimal": ("seed = -" + "9_" * 5000 + "9", LONG),
    "a fraction of 2 MB": ("seed = 0." + "1" * 1_990_000, LONG),
    "many headers": (each("[a{}.b.c.d.e.f.g.h]\n", 30_000), "30,000 different keys, at line"),
    "many tables": ("step = [" + "{}," * 600_000 + "]", "400,000 tables"),
    "a wide table": ("house = {" + each("a{}.b=[],", 140_000), "30,000 keys, at line 2"),
    "a wide list": ("stand = [" + "1," * 31_000 + "]", "stand: it holds more than 30,000"),
    "a wide step": ("step = [{a = [" + "1," * 31_000 + "]}]", "step 1: it holds more than"),
    "a long key": (f"dice.{'k' * 5000} = {{" + each("a{}=1,", 2000) + "z=1}", "400 characters"),
}


@pytest.mark.parametrize("name", COSTLY)
def test_an_upload_and_the_rig_editor_name_the_place_and_the_cause(table, name):
    text, cause = START + COSTLY[name][0], COSTLY[name][1]
    reply = table.referee.post("/api/scenarios/file?name=odd.toml", data=text)
    assert (reply.status_code, reply.json["error"][:9]) == (400, "odd.toml:")
    assert cause in reply.json["error"]
    if len(text) < 30_000:
        assert cause in table.post("/api/rig/file", 400, text=text)["error"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
@pytest.mark.parametrize("name", ["a dotted key", "one of 2 MB", "hexadecimal", "a wide table"])
def test_the_command_refuses_under_a_memory_cap(tmp_path, name):
    (path := tmp_path / "odd.toml").write_text(START + COSTLY[name][0])
    done = subprocess.run([sys.executable, "-c", CAPPED, "play", path], capture_output=True)
    assert (done.returncode, COSTLY[name][1] in done.stderr.decode()) == (2, True)


def test_a_table_starts_with_such_a_rig_file_and_says_what_is_wrong(table):
    assert DEEP in table.fit(START + COSTLY["one of 2 MB"][0], home=False).state["rig"]["problem"]


@pytest.mark.parametrize(
    "form", ['"{}"', "'{}'", '"""\n"{}""""', "'''\n''{}'''", '"\\"{}"', '1 # "{}', "['\\', '{}']"]
)
def test_text_and_comments_may_look_like_anything(form):
    text = "a = " + form.format("a." * 40 + "9" * 4000 + "{") + "\nb.c = 1.5"
    assert read_toml(text.encode(), "file") == tomllib.loads(text)


def test_a_run_of_accents_is_not_sorted(table):
    text = 'rules = "a' + "\u0315" * 400_000 + "\u0316" * 400_000 + '"'
    assert "no rule set" in table.referee.post("/api/scenarios/file", data=text).json["error"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"do": "next_turn", "revision": ' + "9" * 5000 + "}", "over 3,000 digits"),
        ('{"do": "next_turn", "dice": {"' + "k" * 5000 + '": {"a": 1}}}', "400 characters"),
    ],
    ids=["number", "key"],
)
def test_json_has_the_same_limits(table, body, cause):
    assert cause in table.play("open-sky").referee.post("/api/commands", data=body).json["error"]
