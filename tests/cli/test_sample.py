"""`searchlab sample` against a mock server, whose replies are constructed."""

import json
import os
import re
import threading
from contextlib import suppress
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from lab.audit.tasks import TASKS
from lab.figures.recording import RecordingFigure
from lab.figures.session import Session
from lab.models.recording import parse_recording
from lab.models.table import replay_search
from lab.problems.cards import after, is_solvable, operations, shown

KEY = "sk-constructed-for-this-test"
FACTORS = "--task factorization --sizes 2 --repeats 1"
STEPS = TASKS["factorization"].generate(2).reference()


def said(content, finish="stop", **more):
    choice = {"message": {"role": "assistant", "content": content, **more}, "finish_reason": finish}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 10, "completion_tokens": 3}}


def failed(status, message):
    return status, {"error": {"message": message}}


class Mock(BaseHTTPRequestHandler):
    def do_POST(self):
        server, request = self.server, json.loads(self.rfile.read(int(self.headers["content-length"])))
        server.requests.append(request | {"key": self.headers["authorization"]})
        reply = server.script.pop(0) if server.script else server.usual(request["messages"][0]["content"])
        if reply == "hang":
            server.closing.wait(5)
            return
        body = reply[1].encode() if isinstance(reply[1], str) else json.dumps(reply[1]).encode()
        with suppress(ConnectionError):
            self.send_response(reply[0])
            self.send_header("content-type", "application/json")
            self.send_header("retry-after", "0.01")
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Mock) as server:
        vars(server).update(requests=[], script=[], usual=lambda _: said(STEPS), closing=threading.Event())
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def sample(searchlab, server):
    def run(flags, *script):
        server.script += script
        status, out, errors = searchlab(
            f"sample --base-url http://127.0.0.1:{server.server_port}/v1 --model m --json {flags}"
        )
        assert KEY not in out + errors + "".join(path.read_text() for path in Path().iterdir())
        return status, json.loads(out or "{}"), errors

    return run


def recording():
    return parse_recording(Path("recording.jsonl").read_text())


def test_a_trace_is_recorded_with_its_model_settings_and_prompt(sample, server, searchlab):
    status, tables, progress = sample(f"{FACTORS} --temperature 0.5 --max-tokens 99")
    assert (status, "1 of 1 done" in progress) == (0, True)
    assert tables["traces"][0].items() >= {"correct": 1, "coverage": 1, "cut": 0}.items()
    assert server.requests[0].items() >= {"model": "m", "max_tokens": 99, "key": f"Bearer {KEY}"}.items()
    (call,), header = recording().calls.values(), recording().header
    assert (header.model, header.settings["temperature"]) == ("m", 0.5)
    assert call.prompt == server.requests[0]["messages"][0]["content"]
    assert json.loads(searchlab("audit recording.jsonl --json")[1])["traces"][0]["clean"]


def test_every_task_can_be_sampled(sample):
    assert {row["task"] for row in sample("--task all --sizes 4 --repeats 1")[1]["traces"]} == set(TASKS)


HALF = "\n".join(STEPS.split("\n")[:3]) + "\nATTE"


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (said(HALF, "length"), {"cut": 1, "procedure-omission": 0, "coverage": None}),
        (said(HALF[:-5]), {"cut": 0, "procedure-omission": 1}),
        (said(None), {"empty": 1, "coverage_at_least": None, "procedure-omission": 0}),
        (said("", "length", reasoning="Let me think"), {"cut": 1, "empty": 0, "procedure-omission": 0}),
        (said(STEPS, reasoning="Try it again.\n" * 9), {"self-loop": 1, "correct": 1}),
        (said(STEPS, reasoning_content="STATE(99)\n" + "Try it again.\n" * 9), {"self-loop": 1, "execution-error": 0}),
        (said(f"<think>{KEY}</think>{STEPS}"), {"correct": 1}),
        (
            said([{"type": "thinking", "thinking": "Try it again.\n" * 9}, {"type": "text", "text": STEPS}]),
            {"self-loop": 1, "correct": 1},
        ),
    ],
    ids=["cut", "stopped", "empty", "cut-thinking", "reasoning", "reasoning_content", "echo", "parts"],
)
def test_each_kind_of_reply(sample, reply, expected):
    assert sample(FACTORS, reply)[1]["traces"][0].items() >= expected.items()


@pytest.mark.parametrize("trouble", [failed(429, "Slow down"), failed(503, "Loading model"), "hang"], ids=str)
def test_passing_trouble_is_retried_and_lasting_trouble_can_be_resumed(sample, server, trouble):
    flags = "--task factorization --sizes 2 --repeats 2 --retries 1 --timeout 0.5"
    status, _, errors = sample(flags, trouble, said(STEPS), trouble, trouble)
    assert (status, len(recording().traces), "resumes" in errors) == (1, 1, True)
    assert (sample(flags)[0], len(recording().traces), len(server.requests)) == (0, 2, 5)


@pytest.mark.parametrize(
    ("reply", "status", "cause"),
    [
        (failed(401, f"Incorrect key {KEY}"), 2, "the key in OPENAI_API_KEY"),
        (failed(404, "No such model"), 2, "No such model"),
        ((200, "<html>"), 2, "ends in /v1"),
        ((200, {"choices": []}), 1, "holds no reply"),
    ],
)
def test_a_refusal_is_not_retried_or_recorded(sample, server, reply, status, cause):
    result = sample(FACTORS, reply)
    assert (result[0], cause in result[2], len(server.requests), list(Path().iterdir())) == (status, True, 1, [])


def test_a_server_that_wants_the_newer_name_for_the_limit_gets_it(sample, server):
    assert sample(FACTORS, failed(400, "Use 'max_completion_tokens' instead"))[0] == 0
    assert ["max_completion_tokens" in each for each in server.requests] == [False, True]


def test_the_cap_counts_retries(sample, server):
    server.usual = lambda _: failed(429, "Slow down")
    sample(f"{FACTORS} --max-requests 3")
    assert len(server.requests) == 3


def test_a_capped_search_with_a_torn_last_line_resumes_to_the_same_file(sample, server):
    server.usual = expert
    flags = "--problem game24 --repeats 1"
    sample(f"{flags} --out whole.jsonl")
    needed = len(server.requests)
    assert "Reached the cap of 6" in sample(f"{flags} --max-requests 6")[2]
    with Path("recording.jsonl").open("a") as file:
        file.write('{"kind":"call","id":"ab')
    for _ in range(2):
        assert sample(flags)[0] == 0
    assert Path("recording.jsonl").read_text() == Path("whole.jsonl").read_text()
    assert len(server.requests) == 2 * needed


def expert(prompt):
    """Proposes a wrong sum last, and judges truly."""
    numbers = tuple(map(Fraction, re.search(r"the numbers ([-\d/ ]+)", prompt.replace("−", "-"))[1].split()))
    if prompt.startswith("Can"):
        return said("Let me see.\nSure" if is_solvable(numbers) else "Sure, it is impossible.")
    best = sorted(operations(numbers), key=lambda each: not is_solvable(after(numbers, each)))
    return said("Here you are:\n" + "".join(f"- {each}\n" for each in best[:2]) + f"{shown(numbers[:1])} + 99 = 24")


def test_search_uses_the_models_proposals_and_votes_and_counts_its_tokens(sample, server):
    server.usual = expert
    chain, tree = sample("--problem game24 --repeats 2")[1]["searches"]
    assert chain.items() >= {"solved": 2, "checks": 3, "requests": 3, "tokens": 39, "illegal": 0}.items()
    assert tree["solved"] == 2 and tree["illegal"] >= 3 and tree["tokens"] == 13 * tree["requests"]
    assert {place.vote for each in recording().searches for place in each.places} >= {"sure", None}
    assert all(replay_search(each).solved for each in recording().searches)


@pytest.mark.parametrize("line", ["5 + 7 = 13", "5 + 5 = 10", "1 / 0 = 24", "9**9**9 = 24"])
def test_an_illegal_proposal_is_recorded_and_not_repaired(sample, line):
    sample("--problem game24 --strategies chain --repeats 1", said(line))
    (search,) = recording().searches
    assert (search.places[0].label, search.places[0].illegal, search.checks) == ("5 7 8 9", [line], 0)


@pytest.mark.parametrize("world", ["knowledge --hops 1 --decoys 1", "household --chores 1 --budget 30"])
def test_four_strategies_search_a_world_and_the_page_replays_them(sample, server, world):
    server.usual = lambda prompt: said("\n".join(["<b>fly", *re.findall(r"(?m)^- .*", prompt), "likely"]).upper())
    rows = sample(f"--problem {world} --repeats 1")[1]["searches"]
    assert [row["strategy"].split()[0] for row in rows] == ["greedy", "beam", "lookahead", "flare"]
    for item, row in enumerate(rows, 1):
        session = Session(RecordingFigure, {"recording": Path("recording.jsonl").read_text(), "item": item})
        assert (session.view.count, row["illegal"] > 0) == (f"{row['checks']:.0f}", True)
        assert row["solved"] or "household" in world, "with every relation proposed, one hop is always found"
        assert "&lt;B&gt;FLY" in session.html()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--task permutation", "Did you mean"),
        ("--sizes 3-99", "sizes are from 2 to 7"),
        ("--task counting --problem game24", "not both"),
        ("--strategies greedy", "needs a --problem"),
        ("--problem game24 --hops 2", "needs --problem knowledge"),
        ("--out absent/r.jsonl", "no folder"),
        ("--base-url localhost", "beginning http"),
        ("--out other.txt", "not a recording"),
        (f"{FACTORS} --temperature 1", "Name another --out"),
    ],
)
def test_bad_input_sends_nothing_and_changes_nothing(sample, server, flags, cause):
    sample(FACTORS)
    Path("other.txt").write_text("Mine")
    before = {path: path.read_text() for path in Path().iterdir()}
    status, _, errors = sample(flags)
    assert (status, cause in errors, len(server.requests)) == (2, True, 1)
    assert {path: path.read_text() for path in Path().iterdir()} == before


@pytest.mark.parametrize("damage", ['"size":' + "9" * 400, '"size":2,"instance":"\\ud83d"'], ids=["huge", "half"])
def test_a_value_that_no_page_can_show_is_damage(sample, searchlab, damage):
    sample(FACTORS)
    Path("r.jsonl").write_text(Path("recording.jsonl").read_text().replace('"call":', f'{damage},"call":'))
    assert searchlab("audit r.jsonl")[0] == 2
    with pytest.raises(ValueError, match="Line 3 of this recording is damaged"):
        parse_recording(Path("r.jsonl").read_text())


def test_a_recording_with_sorted_keys_opens():
    header = {"format": "searchlab-recording", "version": 1, "model": "m", "about": "A note. " * 20, "settings": {}}
    assert parse_recording(json.dumps(header, sort_keys=True)).header.model == "m"


def test_problems_of_different_sizes_are_summarised_apart(sample):
    for hops in (1, 2):
        rows = sample(f"--problem knowledge --hops {hops} --strategies greedy --repeats 2")[1]["searches"]
    assert [(row["setup"].split()[0], row["runs"]) for row in rows] == [("hops=1", 2), ("hops=2", 2)]


def test_there_is_no_default_address(searchlab):
    status, _, errors = searchlab("sample --model m")
    assert (status, "--base-url" in errors) == (2, True)


@pytest.mark.skipif("SEARCHLAB_MODEL" not in os.environ, reason="Set SEARCHLAB_BASE_URL and SEARCHLAB_MODEL to opt in.")
def test_a_real_model(searchlab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = f"sample --base-url {os.environ['SEARCHLAB_BASE_URL']} --model {os.environ['SEARCHLAB_MODEL']}"
    for flags in ("--task counting --sizes 40", "--problem knowledge --hops 1 --strategies greedy"):
        assert searchlab(f"{command} --repeats 1 --max-tokens 30 {flags}")[0] == 0
    first, *others = recording().calls.values()
    assert (first.cut, first.reply_tokens, bool(others)) == (True, 30, True)
    assert replay_search(recording().searches[0]).checks == recording().searches[0].checks
