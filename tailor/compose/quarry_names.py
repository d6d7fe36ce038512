"""What can be told of a quarry's file without parsing it, as a build with nothing to do must."""

import re

_MARK = re.compile(rb"^translated_from:", re.MULTILINE)


def is_translation(data: bytes) -> bool:
    return bool(_MARK.search(data.replace(b"\0", b"").replace(b"\r", b"\n")))
