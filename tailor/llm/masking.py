"""Keeping identity out of a prompt: each occurrence becomes a token, and a token in the reply becomes it again."""

import json
import re
from collections.abc import Iterable
from typing import Any

from tailor.language.tokens import key_of

_TOKEN = re.compile(r"\[private-(\d{1,4})\]")


class Mask:
    def __init__(self, texts: Iterable[str] = (), words: Iterable[str] = (), numbers: Iterable[str] = ()) -> None:
        """`texts` go in any case; `words`, such as a first name, only with a capital; `numbers` however spaced."""
        self._texts = {key_of(text) for text in texts if len(text) > 1}
        self._words = {key_of(word) for word in words if len(word) > 1}
        digits = (re.sub(r"\D", "", number)[-7:] for number in numbers)
        self._numbers = [r"[ ().\-/]{0,3}".join(number) for number in digits if len(number) > 6]
        self._originals: dict[str, int] = {}

    def hidden(self, material: Any) -> str:
        """As JSON, in which no text can pass for anything but a text."""

        def walked(value: Any) -> Any:
            if isinstance(value, dict):
                return {name: walked(one) for name, one in value.items()}
            return (
                list(map(walked, value))
                if isinstance(value, list)
                else self._in(value)
                if isinstance(value, str)
                else value
            )

        return json.dumps(walked(material), ensure_ascii=False, indent=1)

    def shown(self, reply: str) -> str:
        """`reply` is JSON."""
        originals = {number: json.dumps(text)[1:-1] for text, number in self._originals.items()}
        return _TOKEN.sub(lambda match: originals.get(int(match[1]), match[0]), reply)

    def _in(self, text: str) -> str:
        # Without case or accents, and with the place of each character in the text.
        keys = [key_of(character) for character in text]
        folded, places = "".join(keys), [at for at, key in enumerate(keys) for _ in key]
        either = [
            r"\s+".join(map(re.escape, one.split())) for one in sorted(self._texts | self._words, key=len, reverse=True)
        ]
        pattern = "|".join(
            [*(rf"(?<![^\W_]){one}(?![^\W_])" if one.isascii() else one for one in either), *self._numbers]
        )
        pieces, end = [], 0
        for match in re.finditer(pattern, folded) if pattern else ():
            start, stop = places[match.start()], places[match.end() - 1] + 1
            if match[0] in self._texts or match[0] not in self._words or not text[start].islower():
                number = self._originals.setdefault(text[start:stop], len(self._originals) + 1)
                pieces += [text[end:start], f"[private-{number}]"]
                end = stop
        return "".join([*pieces, text[end:]])
