"""Each test plays what one host is known to do, against the real server."""

import ast
import json
import os
import re
import shutil
import subprocess
import time
import tomllib
from contextlib import contextmanager

import httpx2
import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp.client.streamable_http import streamable_http_client

from mcp import Client, StdioServerParameters
from support import MASTER, PDF, REPOSITORY, TRACKER, note
from tailor.mcp import calls
from tailor.mcp.host_entries import HOSTS
from tailor.mcp.mending import mend_arguments
from tailor.mcp.schemas import input_schema
from tailor.mcp.server import make_server
from tailor.mcp.tool_list import ToolList
from tailor.operations.base import Call
from tailor.operations.registry import OPERATIONS, perform
from tailor.operations.tool_sets import DEFAULT_TOOLS, choose_operations
from tailor.workspace.concurrency.locks import build_lock
from tailor.workspace.folder import Workspace

pytestmark = pytest.mark.anyio
JOB = {"tracker_path": TRACKER}
TOOL_SETS = ["default", "models", "jobs,trees"]


def host(folder, tools="default"):
    return Client(make_server(folder.root, choose_operations([tools])))


async def call(client, tool, /, **arguments):
    return json.loads((await client.call_tool(tool, arguments)).content[0].text)


def schemas_in(schema):
    yield schema
    for inner in (*schema.get("properties", {}).values(), schema.get("items"), schema.get("additionalProperties")):
        if isinstance(inner, dict):
            yield from schemas_in(inner)


def stringified(arguments):
    return {name: value if isinstance(value, str) else json.dumps(value) for name, value in arguments.items()}


@contextmanager
def another_build(folder):
    with build_lock(Workspace.open(folder.root), lambda: None):
        yield


async def test_every_value_has_a_type_and_nothing_that_a_host_strips_or_fails_on(folder):
    async with host(folder, "all") as every, host(folder) as usual:
        tools = [*(await every.list_tools()).tools, *(await usual.list_tools()).tools]
    assert len(tools) > len(OPERATIONS)
    known = {"type", "description", "enum", "properties", "required", "additionalProperties", "items"}
    for tool in tools:
        jsonschema.Draft202012Validator.check_schema(tool.input_schema)
        assert len(tool.description) < 2048
        for schema in schemas_in(tool.input_schema):
            assert schema["type"], tool.name
            assert set(schema) <= known | {"minimum", "maximum", "minItems"}, tool.name
            assert schema.get("maximum", 0) <= 1000
            assert "" not in schema.get("enum", ())
            assert ("items" in schema) == ("array" in schema["type"]), tool.name
        if tool.name in DEFAULT_TOOLS:
            assert all(isinstance(field["type"], str) for field in tool.input_schema["properties"].values())


async def test_limits_that_the_schema_leaves_out_still_hold(folder):
    async with host(folder) as client:
        blank = await call(client, "get_job", tracker_path=" ")
        long = await call(client, "add_job_from_text", text="Python", company="x" * 501)
    assert "must not be blank" in blank["error"]["message"]
    assert "at most 500" in long["error"]["message"]


async def test_a_host_may_send_any_value_as_a_string_and_add_its_own_key(folder, snapshot):
    rewordings = [json.dumps({"id": snapshot.id("Cut checkout"), "text": "Cut checkout latency by 40% with Redis."})]
    reworded = {**JOB, "rewordings": rewordings, "dry_run": True, "exclude": None}
    async with host(folder) as client:
        checked = await call(client, "tailor_cv", **stringified(reworded), wait_for_previous=True)
        built = await call(client, "career_tailor", **stringified({"items": [JOB], "force": False}))
        inner = json.dumps({"job_db_id": "1", "text": "[1]", "wait_for_previous": False})
        noted = await call(client, "call_operation", name="add_job_note", arguments=inner, wait_for_previous=True)
    assert "passed" in checked["dry_run_result"]
    assert built["success_count"] == 1
    assert noted["job"]["notes"].endswith("[1]")


async def test_a_string_that_looks_like_json_stays_a_string(folder):
    fields = {"company": "null", "position": "1984", "next_action": '{"a": 1}', "custom": {"code": "true"}}
    revision = folder.ok("get_job", **JOB)["job"]["revision"]
    async with host(folder) as client:
        job = (await call(client, "update_job", **JOB, expected_revision=revision, force=True, **stringified(fields)))[
            "job"
        ]
    assert {name: job[name] for name in fields} == fields


@pytest.mark.parametrize("wrong", [{"force": "yes"}, {"force": "1"}, {"items": "[{"}, {"items": "{}"}, {"wait": True}])
async def test_what_is_no_habit_of_a_host_is_refused(folder, wrong):
    async with host(folder) as client:
        error = (await call(client, "career_tailor", **{"items": [JOB], **wrong}))["error"]
    assert (error["code"], f"`{next(iter(wrong))}`" in error["message"]) == ("VALIDATION_ERROR", True)


@pytest.mark.parametrize("habit", [{"items": json.dumps([JOB])}, {"force": "true"}, {"wait_for_previous": True}])
def test_no_other_face_mends_a_request(folder, habit):
    assert next(iter(habit)) in folder.refused("career_tailor", **{"items": [JOB], **habit})


@given(
    st.fixed_dictionaries(
        {"summary": st.text() | st.sampled_from(["null", "[]", "7", '"a"']), "force": st.booleans()},
        optional={"rewordings": st.lists(st.fixed_dictionaries({"id": st.just("1"), "text": st.text()}))},
    ),
    st.text() | st.sampled_from(["[" * 100_000, "[NaN]", "9" * 5000]),
)
def test_mending_gives_back_what_the_model_sent_and_never_fails(arguments, junk):
    schema = input_schema(OPERATIONS["tailor_cv"])
    assert mend_arguments(stringified(arguments), schema) == mend_arguments(arguments, schema) == arguments
    assert mend_arguments({"force": junk}, schema)["force"] in (junk, True, False, None)


async def test_a_picture_comes_with_no_structured_content_which_would_hide_it(folder):
    async with host(folder) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        direct = await client.call_tool("preview_document", JOB)
        indirect = await client.call_tool("call_operation", {"name": "preview_document", "arguments": JOB})
    assert tools["preview_document"].output_schema is tools["call_operation"].output_schema is None
    for result in (direct, indirect):
        assert (result.structured_content, [one.type for one in result.content]) == (None, ["text", "image"])


async def test_the_manuals_http_entry_works_and_resource_templates_can_be_asked_for(site):
    manual = (REPOSITORY / "docs/reference/serving.md").read_text(encoding="utf-8")
    (block,) = re.findall(r'```json\n(\{"mcpServers.*?)```', manual, re.DOTALL)
    block = block.replace("TOKEN", site.token).replace("8727", str(site.port))
    entry = json.loads(block)["mcpServers"]["tailor"]
    assert entry["type"] == "http"
    async with (
        httpx2.AsyncClient(headers=entry["headers"]) as http,
        Client(streamable_http_client(entry["url"], http_client=http)) as client,
    ):
        assert (await client.list_resource_templates()).resource_templates == []
        outside = await call(client, "call_operation", name="extract_pdf_text", arguments={"path": "../cv.pdf"})
    assert "must lie in the workspace" in outside["error"]["message"]


async def test_a_batch_out_of_time_says_what_is_left_and_calling_again_goes_on(folder, monkeypatch):
    monkeypatch.setattr(calls, "BATCH_SECONDS", 0)
    left = [JOB, {"tracker_path": folder.write("trackers/b.md", note("Beta", job_id=2))}]
    replies = []
    async with host(folder) as client:
        while left:
            replies.append(await call(client, "career_tailor", items=left))
            left = [{"tracker_path": one["tracker_path"]} for one in replies[-1]["results"] if not one["success"]]
            assert len(replies) < 20
    first, idle = replies[0], folder.tailor(TRACKER, "trackers/b.md")
    assert (set(first), first["failed_count"]) == (set(idle), 2)
    assert set(first["results"][0]) == {*idle["results"][0], "error", "error_code"}
    assert "Call again with the items that are left" in first["results"][0]["error"]
    assert "2 still to build" in first["warnings"][0]
    assert sorted(item["id"] for reply in replies for item in reply["successful_items"]) == [1, 2]
    assert all(one["up_to_date"] for one in idle["results"])


def test_a_batch_finishes_one_job_before_it_begins_many_so_that_it_has_some_to_show_in_time(folder):
    folder.configure("workers = 2")
    paths = [folder.write(f"trackers/{n}.md", note(f"Firm {n}", job_id=n)) for n in range(2, 10)]
    folder.tailor(*paths)
    folder.replace(MASTER, "40%", "45%")
    begun = []

    def count_begun(done, total, message):
        begun.append(sum("45%" in path.read_text() for path in folder.root.glob("data/*/*/resume/snapshot.yaml")))

    timed = Call(folder.root, progress=count_begun, deadline=time.monotonic() + 3600)
    perform("career_tailor", {"items": [{"tracker_path": path} for path in paths]}, timed)
    assert (begun[0] < 8, begun[-1]) == (True, 8)


async def test_every_batch_minds_the_time_also_while_it_waits_for_another_build(folder, monkeypatch):
    folder.build()
    monkeypatch.setattr(calls, "BATCH_SECONDS", 0)
    async with host(folder) as client:
        with another_build(folder):
            waited = await call(client, "call_operation", name="build_all")
        finalized = await call(client, "finalize_resume_batch", items=[JOB])
        imported = await call(client, "import_jobs", links=["https://jobs.example/1"], fetch=True)
    reasons = [waited["results"][0]["error"], finalized["results"][0]["error"], imported["results"][0]["problem"]]
    assert all("time ran out" in reason for reason in reasons)
    assert "Reviewed" in folder.read(TRACKER)


async def test_any_other_slow_call_is_answered_in_time_and_is_carried_out_once(folder, snapshot, monkeypatch):
    request = {**JOB, "exclude": [snapshot.id("Helped move")]}
    async with host(folder) as client:
        with another_build(folder), monkeypatch.context() as hurried:
            hurried.setattr(calls, "ANSWER_SECONDS", 0.05)
            errors = [(await call(client, "tailor_cv", **request))["error"] for _ in range(2)]
        reply = await call(client, "tailor_cv", **request)
    assert all(error["retryable"] and "still going on" in error["message"] for error in errors)
    assert [one["id"] for one in folder.ok("get_history")["changes"]] == [reply["change_id"]]
    assert "Helped move" not in folder.text()


@pytest.mark.tex
async def test_tex_is_found_where_mactex_puts_it_though_the_path_lacks_that(tex_folder, monkeypatch, tmp_path):
    monkeypatch.setattr("tailor.typeset.engines.tex.MACTEX_FOLDER", os.path.dirname(shutil.which("pdflatex")))
    monkeypatch.setenv("PATH", str(tmp_path))
    async with host(tex_folder) as client:
        (result,) = (await call(client, "career_tailor", items=[JOB]))["results"]
    assert (result["success"], result["engine"]) == (True, "pdflatex")


def test_the_default_list_is_under_50_kb_as_it_is_sent(folder):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "raw", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/list"},
    ]
    with folder.start("tailor", "mcp", stdin=subprocess.PIPE) as server:
        server.stdin.writelines(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in messages)
        server.stdin.flush()
        greeting, listing = server.stdout.readline(), server.stdout.readline()
    assert len(listing.encode()) < 50_000
    assert {tool["name"] for tool in json.loads(listing)["result"]["tools"]} > set(DEFAULT_TOOLS)
    instructions = json.loads(greeting)["result"]["instructions"]
    assert len(instructions) < 2048
    assert "call_operation" not in instructions, "each step of the way has a tool of its own"


async def test_every_operation_can_be_found_and_called_with_the_listed_tools_alone(folder):
    async with host(folder) as client:
        listed = {tool.name for tool in (await client.list_tools()).tools}
        found = {name for group in (await call(client, "describe_operation")).values() for name in group}
        assert found == set(OPERATIONS) - listed
        for name in found:
            fields = (await call(client, "describe_operation", name=name))["arguments"]["properties"]
            refused = await call(client, "call_operation", name=name, arguments={"nonsense": 1})
            assert f"Its fields are {', '.join(fields) or 'none'}." in refused["error"]["message"]
        through = await call(client, "call_operation", name="search_jobs", arguments={"query": "Redis"})
        assert through == await call(client, "search_jobs", query="Redis") == folder.ok("search_jobs", query="Redis")
        for wrong in ({"name": "nothing"}, {}, {"name": 7}, {"name": "health", "arguments": []}, {"query": "x"}):
            assert (await call(client, "call_operation", **wrong))["error"]["code"] == "VALIDATION_ERROR"


def tools_named(text):
    """The operations that a text offers as tools. `undo` and the like are plain words too, and shell commands."""
    words = re.findall(r"(?<=`)\w+(?=`)|(?<![\w=])[a-z]+(?:_[a-z]+)+", text)
    return set(words) & set(OPERATIONS)


def sentences_in_the_source():
    """Every text that the code can put into a reply. Docstrings are not among them."""
    for path in (REPOSITORY / "tailor").rglob("*.py"):
        if path.parent.name not in ("cli", "web"):
            nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            texts = (node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
            yield from (text for text in texts if isinstance(text, str) and text not in OPERATIONS)


def test_no_message_in_the_source_reaches_an_agent_with_the_name_of_an_unlisted_tool():
    messages = [text for text in sentences_in_the_source() if tools_named(text)]
    assert len(messages) > 20
    for tools in TOOL_SETS:
        operations = choose_operations([tools])
        reply = ToolList(operations).reworded_reply({"warnings": messages, "error": {"message": " ".join(messages)}})
        assert tools_named(json.dumps(reply)) <= {operation.name for operation in operations}


@pytest.mark.parametrize("tools", TOOL_SETS)
async def test_no_description_instruction_or_prompt_names_an_unlisted_tool(folder, tools):
    async with host(folder, tools) as client:
        listed = (await client.list_tools()).tools
        texts = [client.instructions, *(tool.model_dump_json() for tool in listed)]
        for prompt in (await client.list_prompts()).prompts:
            texts += [(await client.get_prompt(prompt.name, given)).model_dump_json() for given in (JOB, {})]
        texts += [line for group in (await call(client, "describe_operation")).values() for line in group.values()]
        for name in OPERATIONS:
            texts.append(json.dumps({**await call(client, "describe_operation", name=name), "name": ""}))
        texts.append(json.dumps(await call(client, "nothing")))
    assert set() < tools_named(" ".join(texts)) <= {tool.name for tool in listed}


async def test_our_words_name_the_way_to_an_unlisted_tool_and_a_postings_stay(folder):
    folder.write(TRACKER, note(description="You will maintain `list_jobs`."))
    async with host(folder, "get_job") as client:
        missing, found = [await call(client, "get_job", job_db_id=job_id) for job_id in (9, 1)]
        (folder / MASTER).unlink()
        health = await call(client, "health")
    assert "`call_operation(name=list_jobs)` lists them" in missing["error"]["message"]
    assert found["job"]["description"] == "You will maintain `list_jobs`."
    assert ("name=build_profile" in str(health), tools_named(str(health))) == (True, set())


def printed_entry(folder, name, *options):
    printed = folder.run("tailor", "mcp", "--config", name, *options)
    assert HOSTS[name].file in printed.stderr
    if name == "codex":
        return tomllib.loads(printed.stdout)["mcp_servers"]["tailor"]
    return json.loads(printed.stdout)["servers" if name == "vscode" else "mcpServers"]["tailor"]


async def test_each_hosts_entry_starts_the_server_from_elsewhere_with_a_bare_path(folder, tmp_path):
    folder.root = folder.root.rename(tmp_path / 'Zoë\'s "jobs" 🙂')
    (tmp_path / "elsewhere/tailor").mkdir(parents=True)
    (tmp_path / "elsewhere/tailor/__init__.py").write_text("raise SystemExit")
    entries = {name: printed_entry(folder, name, "--tools", "default,trees") for name in HOSTS}
    start = {key: entries["claude-desktop"][key] for key in ("command", "args", "env")}
    assert (len(entries), entries["claude-desktop"]) == (6, start)
    assert all(start.items() <= entry.items() for entry in entries.values())
    assert [entries[name]["type"] for name in ("claude-code", "cursor", "vscode")] == ["stdio"] * 3
    start["env"] = {"PATH": str(tmp_path / "nothing"), **start["env"]}
    async with Client(StdioServerParameters(**start, cwd=tmp_path / "elsewhere")) as client:
        assert "get_tree" in {tool.name for tool in (await client.list_tools()).tools}
        assert (await call(client, "career_tailor", items=[JOB]))["success_count"] == 1
    assert "Ada Example" in folder.text(PDF)


def test_an_entry_leads_to_this_shells_tex_and_holds_no_key(folder, monkeypatch):
    own_tex = os.path.dirname(folder.program("pdflatex", "exit 1"))
    monkeypatch.setenv("PATH", f"{own_tex}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    entry = printed_entry(folder, "cursor")
    assert (entry["env"]["PATH"].startswith(own_tex), "sk-secret" in str(entry)) == (True, False)


@pytest.mark.parametrize(
    ("options", "named"),
    [(["emacs"], "gemini-cli"), (["VS Code", "--tools", "jobz"], "jobz"), (["gemini", "-w", "no"], "init")],
)
def test_no_entry_is_printed_that_would_not_work(folder, options, named):
    printed = folder.run("tailor", "mcp", "--config", *options)
    assert (printed.returncode, printed.stdout, named in printed.stderr) == (2, "", True)
