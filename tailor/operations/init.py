"""Making a folder into a workspace."""

import os

from tailor.operations.base import Call, Reply, Request
from tailor.workspace import writes
from tailor.workspace.digests import ABSENT
from tailor.workspace.errors import cannot_write
from tailor.workspace.folder import APPLICATIONS, BUNDLED, MASTER_RESUME, TRACKERS, Workspace
from tailor.workspace.settings import Settings

_NO_RESUME_YET = b"""\
<!--
Write your career here, once: every resume is made from this file. Remove the marks round this example and make it
your own.

# Your Name
you@example.com | +1 555 0100 | City, Country

## Summary
One or two sentences on what you do.

## Experience
### Title | Employer | City | 2021-03 - present
- What you achieved there.

## Education
### Degree | School | 2014 - 2018

## Skills
- Group: one, two, three
-->
"""


class InitRequest(Request):
    pass


class InitReply(Reply):
    created: list[str]
    sample: bool
    """Whether the folder got the sample person and jobs."""


def init_workspace(call: Call, request: InitRequest) -> InitReply:
    """Give the workspace folder what it lacks, and overwrite nothing.

    A folder with neither trackers nor a master resume gets the sample. Any other gets no fictional fact.
    """
    try:
        call.root.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(call.root.name, error) from None
    workspace, sample = Workspace(call.root, Settings()), Workspace(BUNDLED, Settings())
    is_new = not any(workspace.notes()) and not (call.root / MASTER_RESUME).exists()
    files = {"dodo.py": (BUNDLED / "dodo.py").read_bytes(), MASTER_RESUME: _NO_RESUME_YET}
    if is_new:
        files |= {sample.locator(path): path.read_bytes() for path in (BUNDLED / MASTER_RESUME, *sample.notes())}
    created = [name for name in files if not os.path.lexists(call.root / name)]
    for name in created:
        writes.write(workspace, call.root / name, files[name], expect=ABSENT)
    for folder in (TRACKERS, APPLICATIONS):
        writes.make_folder(workspace, call.root / folder)
    return InitReply(created=created, sample=is_new)
