"""Firefox from a disk, driven over WebDriver BiDi, which it speaks without a separate driver."""

import itertools
import json
import re
import shutil
import subprocess
import time

import pytest
from websockets.sync.client import connect

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")

WORK_THE_LESSON = """(async () => {
  const until = async (test) => {
    for (let tries = 0; tries < 400 && !test(); tries++) await new Promise((later) => setTimeout(later, 100));
    return test();
  };
  await until(() => document.documentElement.dataset.lab !== "loading");
  if (document.documentElement.dataset.lab !== "live") return document.querySelector("#failure").textContent;
  const widget = document.querySelector(".live > div").shadowRoot;
  const slider = Object.assign(widget.querySelector("[aria-label='Beam width']"), { value: 3 });
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  await until(() => widget.querySelector(".root").ariaBusy === "false");
  const form = document.querySelector("[data-id=five-moves-to-29]");
  form.querySelector("[value=impossible]").click();
  form.querySelector(".submit").click();
  const feedback = await until(() => form.querySelector(".feedback li"));
  const last = [...document.querySelectorAll("[data-figure]")].at(-1);
  last.scrollIntoView();
  await until(() => "live" in last.dataset);
  const plots = last.querySelector(".live > div").shadowRoot.querySelectorAll(".plot > div").length;
  return [widget.querySelector("[role=status]").textContent, feedback.textContent, `${plots} plots`].join(" | ");
})()"""


@pytest.fixture
def firefox(tmp_path):
    """Yields a function that opens an address and returns the value of a script there."""
    command = [FIREFOX, "--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port", "0"]
    log = tmp_path / "log"
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            while not (found := re.search(r"(ws://\S+)\n", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            address = found[1]
            with connect(f"{address}/session", proxy=None, ping_interval=None) as socket:
                numbers = itertools.count(1)

                def call(method, **params):
                    socket.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
                    reply = json.loads(socket.recv(timeout=100))
                    assert reply["type"] == "success", reply
                    return reply["result"]

                def run(url, script):
                    context = call("browsingContext.create", type="tab")["context"]
                    call("browsingContext.navigate", context=context, url=url, wait="interactive")
                    outcome = call("script.evaluate", expression=script, target={"context": context}, awaitPromise=True)
                    assert outcome["type"] == "success", outcome
                    return outcome["result"]["value"]

                call("session.new", capabilities={})
                yield run
        finally:
            process.kill()


@pytest.mark.parametrize("place", ["disk", "hosted"])
def test_a_lesson_runs_in_firefox(firefox, site, home, place):
    url = (site / "index.html").as_uri() if place == "disk" else home
    result = firefox(f"{url}#/lessons/width", WORK_THE_LESSON)
    assert re.match(r"48 checks Solved.* \| Right.*No route exists.* \| 2 plots", result), result
