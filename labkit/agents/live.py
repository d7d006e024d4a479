"""A real model as the agent, behind any OpenAI-compatible endpoint."""

import sys
from collections.abc import Callable
from importlib.util import find_spec
from time import sleep
from typing import TYPE_CHECKING, Any

from labkit.agents.endpoint import environment_headers, find_endpoint, is_home
from labkit.agents.errors import AgentError
from labkit.agents.exchange import Exchange

if TYPE_CHECKING:
    from openai import OpenAI

# A server that ignores max_tokens is cut off once it has sent far more than that many tokens can be.
_CHARACTERS_PER_TOKEN = 32


class LiveAgent:
    """Call it with a prompt and get the model's reply. Every fault is an `AgentError`.

    Each request holds the one prompt and nothing from earlier calls.

    Args:
        model: The name that the server knows it by. By default, OPENAI_MODEL.
        base_url: The server's address. By default, OPENAI_BASE_URL.
        api_key: By default, OPENAI_API_KEY. Never type one into a notebook.
        temperature: How freely the model samples.
        max_tokens: The longest reply.
        seed: For a server that can repeat its replies.
        max_calls: The most requests in the agent's whole life, retries included.
        retries: For each prompt, when the server is busy or fails.
        timeout: The longest silence, in seconds.
        on_text: Is given the reply so far, thinking included, each time it grows.

    Example:
        ```python
        run_agent(LiveAgent("smollm2", base_url="http://127.0.0.1:11434/v1"), FIB_GOAL, FIB_CHECKS)
        ```
    """

    live = True

    def __init__(
        self,
        model: str | None = None,
        *,
        base_url: str | None = None,
        api_key: str | None = None,
        temperature: float = 0.7,
        max_tokens: int = 1024,
        seed: int | None = None,
        max_calls: int = 50,
        retries: int = 2,
        timeout: float = 120,
        on_text: Callable[[str], object] | None = None,
    ) -> None:
        if sys.platform == "emscripten":
            raise AgentError("A live model does not work in the browser. Use Binder, or install labkit.")
        if find_spec("openai") is None:
            raise AgentError(
                "A live model needs the openai package. In a notebook, run `%pip install openai`; "
                "in a clone of the course, `pip install -e '.[live]'`."
            )
        for name, count, least in [
            ("max_tokens", max_tokens, 1),
            ("max_calls", max_calls, 1),
            ("retries", retries, 0),
        ]:
            if not isinstance(count, int) or count < least:
                raise ValueError(f"{name} must be a whole number of at least {least}, not {count!r}.")
        if not timeout > 0:
            raise ValueError(f"timeout must be a positive number of seconds, not {timeout!r}.")
        self._endpoint = find_endpoint(model, base_url, api_key)
        self._settings: dict[str, Any] = {"temperature": temperature, "max_tokens": max_tokens}
        if seed is not None:
            self._settings["seed"] = seed
        self._max_tokens, self._retries, self._timeout = max_tokens, retries, timeout
        self._on_text = on_text
        self.max_calls = max_calls
        self.calls = 0

    @property
    def model(self) -> str:
        return self._endpoint.model

    def __repr__(self) -> str:
        return f"LiveAgent({self.model!r}, base_url={self._endpoint.base_url!r})"

    def __call__(self, prompt: str) -> str:
        return self.ask(prompt).reply

    def ask(self, prompt: str, on_text: Callable[[str], object] | None = None) -> Exchange:
        """The reply with the model and settings behind it. An interrupt hangs up, which stops the model."""
        import openai

        from labkit.agents import faults

        if self.calls >= self.max_calls:
            raise AgentError(
                f"This agent has made the {self.max_calls} calls that it is allowed. "
                "To go on, make a new agent or raise max_calls."
            )
        retries_made = 0
        with self._client() as client:
            while True:
                self.calls += 1
                try:
                    return self._request(client, prompt, on_text or self._on_text)
                except openai.APIError as error:
                    fault = error
                # Outside the handler, so that the SDK's error, which holds the key, is not chained to ours.
                may_call = self.calls < self.max_calls
                delay = faults.retry_delay(fault, retries_made)
                if may_call and (settings := faults.adapted(self._settings, fault)):
                    self._settings = settings
                elif may_call and delay is not None and retries_made < self._retries:
                    retries_made += 1
                    sleep(delay)
                else:
                    raise AgentError(
                        faults.explain(fault, self._endpoint, self._timeout, lambda: self._models(client))
                    )

    def _client(self) -> "OpenAI":
        import openai

        url, key = self._endpoint.base_url, self._endpoint.key or "none"
        return openai.OpenAI(
            base_url=url,
            api_key=key,
            # An Authorization line in OPENAI_CUSTOM_HEADERS would take the key's place.
            default_headers={} if is_home(url) else {"Authorization": f"Bearer {key}"},
            http_client=openai.DefaultHttpxClient(event_hooks={"request": [_keep_headers_home]}),
            max_retries=0,
            timeout=openai.Timeout(self._timeout, connect=min(self._timeout, 10)),
        )

    def _request(self, client: "OpenAI", prompt: str, on_text: Callable[[str], object] | None) -> Exchange:
        from labkit.agents.stream import Progress, read_stream

        hide = self._endpoint.hide_in_reply
        # A program can print a lone surrogate, which comes back in the next prompt and cannot be sent.
        prompt = prompt.encode("utf-8", "replace").decode("utf-8")
        progress = Progress()
        with client.chat.completions.create(
            model=self.model, messages=[{"role": "user", "content": prompt}], stream=True, **self._settings
        ) as stream:
            for progress in read_stream(stream, self._endpoint, self._max_tokens * _CHARACTERS_PER_TOKEN):
                if on_text and progress.text:
                    on_text(hide(progress.text, growing=not progress.finish))
        if not progress.reply.strip():
            raise AgentError(f"{self.model} sent an empty reply{self._why_empty(progress.finish)}")
        return Exchange(
            model=hide(progress.model or self.model),
            settings=dict(self._settings),
            prompt=hide(prompt),
            reply=hide(progress.reply),
            cut_off=progress.finish == "length",
        )

    def _why_empty(self, finish: str) -> str:
        if finish == "length":
            return f": it used all {self._max_tokens} tokens before it began to answer. Raise max_tokens."
        if finish == "content_filter":
            return ": the server's content filter held it back. Reword the prompt."
        return ". Try again, and check that it is a chat (instruct) model."

    def _models(self, client: "OpenAI") -> list[str]:
        """The names that the server lists. They only improve an error message, so any failure gives none."""
        if self.calls >= self.max_calls:
            return []
        self.calls += 1
        try:
            return [str(model.id)[:100] for model in client.models.list(timeout=5).data]
        except Exception:
            return []


def _keep_headers_home(request: Any) -> None:
    """Runs before each request, a redirected one included. From that one httpx drops Authorization itself."""
    if not is_home(str(request.url)):
        for name in environment_headers().keys() - {"authorization", "content-type"}:
            request.headers.pop(name, None)
        request.headers.setdefault("host", request.url.netloc.decode())
