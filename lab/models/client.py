"""Talking to an OpenAI-compatible server through the official client, which waits out rate limits and retries."""

import os
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from lab.core.errors import InputError
from lab.models.recording import Call

_SHORTEST_SECRET = 8  # A shorter key is a placeholder, and blanking it would garble replies.


class Interrupted(Exception):
    """Sampling cannot go on for now. What has arrived is saved, and the same command resumes."""


class CapReached(Interrupted):
    pass


@dataclass(frozen=True)
class Connection:
    base_url: str
    key_variable: str
    timeout: float
    retries: int
    most_requests: int  # Retries count too.


def _text_of(parts: list[Any]) -> str:
    return "".join(part if isinstance(part, str) else part.get("text", "") for part in parts)


class Client:
    def __init__(self, connection: Connection, model: str, settings: dict[str, Any]) -> None:
        try:
            import openai
        except ImportError:
            raise InputError("Sampling needs the official client: pip install 'reasoning-search-lab[sample]'") from None
        try:
            address = urlsplit(connection.base_url)
            is_address = address.scheme in ("http", "https") and address.hostname and address.port != 0
        except ValueError:
            is_address = False
        if not is_address:
            raise InputError("--base-url must be the server's address, beginning http:// or https://.")
        self._key = os.environ.get(connection.key_variable, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"The key in {connection.key_variable} holds a character that no key has.")
        self._connection, self._model, self._settings = connection, model, settings
        self._limit_name = "max_tokens"
        self.requests = 0
        self._api = openai.OpenAI(
            base_url=connection.base_url,
            api_key=self._key or "none",  # Local servers want none, but the client insists.
            timeout=connection.timeout,
            http_client=openai.DefaultHttpxClient(event_hooks={"request": [self._count]}, follow_redirects=False),
        )

    def _count(self, request: object) -> None:
        self.requests += 1

    def _blanked(self, text: object) -> str:
        text = text.encode(errors="replace").decode() if isinstance(text, str) else ""
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text

    def ask(self, call_id: str, prompt: str, seed: int) -> Call:
        reply = self._complete(prompt, seed)
        try:
            choice, usage = reply["choices"][0], reply.get("usage") or {}
            message = choice["message"]
            # vLLM and Ollama call it `reasoning`; llama.cpp, DeepSeek and older vLLM, `reasoning_content`.
            reasoning = message.get("reasoning") or message.get("reasoning_content")
            if isinstance(content := message.get("content"), list):  # Some servers send it in typed parts.
                thoughts = [part for each in content if each["type"] == "thinking" for part in each["thinking"]]
                reasoning, content = reasoning or _text_of(thoughts), _text_of(content)
            texts = (content or message.get("refusal"), reasoning, choice.get("finish_reason"))
            counts = [usage.get(name) for name in ("prompt_tokens", "completion_tokens")]
        except (LookupError, TypeError, AttributeError):
            raise Interrupted(f"The server's answer holds no reply: {self._blanked(str(reply))[:300]}") from None
        text, thinking, finish = map(self._blanked, texts)
        prompt_tokens, reply_tokens = (count if isinstance(count, int) else None for count in counts)
        return Call(call_id, prompt, text, thinking, finish, prompt_tokens, reply_tokens)

    def _complete(self, prompt: str, seed: int) -> Any:
        import openai

        if (spare := self._connection.most_requests - self.requests) <= 0:
            raise CapReached(f"Reached the cap of {self._connection.most_requests:,} requests.")
        settings = self._settings
        wanted = {self._limit_name: settings["max_tokens"], "temperature": settings["temperature"]}
        wanted["seed"] = seed if settings["seeded"] else None
        try:
            api = self._api.with_options(max_retries=min(self._connection.retries, spare - 1))
            return api.chat.completions.with_raw_response.create(
                model=self._model,
                messages=[{"role": "user", "content": prompt}],
                **{name: value for name, value in wanted.items() if value is not None},
            ).http_response.json()
        except openai.APITimeoutError:
            raise Interrupted(f"No reply came in {self._connection.timeout:g} seconds. Raise --timeout.") from None
        except openai.APIConnectionError:
            raise Interrupted("The server cannot be reached. Is it running, at that --base-url?") from None
        except openai.APIStatusError as error:
            status, said = error.status_code, self._blanked(error.message)[:400]
            if status == 400 and "max_completion_tokens" in said and self._limit_name == "max_tokens":
                self._limit_name = "max_completion_tokens"  # OpenAI's reasoning models take only this name.
                return self._complete(prompt, seed)
            if status in (408, 409, 429) or status >= 500:
                raise Interrupted(f"The server is busy, failing or out of quota. {said}") from None
            hint = f"the key in {self._connection.key_variable}" if status in (401, 403) else "--model and --base-url"
            raise InputError(f"The server refused the request. Check {hint}. {said}") from None
        except (ValueError, RecursionError):
            raise InputError("The server's answer is not JSON. --base-url usually ends in /v1.") from None
