import base64
import json
import sys

import anyio
import jsonschema
import pytest
from mcp.types import Implementation

from mcp import Client, MCPError, StdioServerParameters
from support import MASTER, PDF, TRACKER, note, wait_until
from tailor.mcp.server import make_server

pytestmark = pytest.mark.anyio
ITEMS = {"items": [{"tracker_path": TRACKER}]}


def over_stdio(folder):
    return Client(StdioServerParameters(command=sys.executable, args=["-m", "tailor", "mcp", "-w", str(folder.root)]))


async def test_an_agent_builds_with_progress_and_finalizes(folder):
    folder.write("trackers/b.md", note("Beta", job_id=2))
    seen = []

    async def progress(done, total, message):
        seen.append((done, total))

    async with over_stdio(folder) as client:
        request = {"items": [{"tracker_path": TRACKER}, {"tracker_path": "trackers/b.md"}]}
        built = await client.call_tool("career_tailor", request, progress_callback=progress)
        done = await client.call_tool("finalize_resume_batch", {"items": built.structured_content["successful_items"]})
    assert json.loads(built.content[0].text) == built.structured_content
    assert done.structured_content["finalized_count"] == 2
    assert seen == [(1, 2), (2, 2)]


@pytest.mark.parametrize(
    "arguments", [ITEMS, {"items": [{"tracker_path": "gone.md"}]}, {**ITEMS, "force": "yes"}, {**ITEMS, "x": 1}]
)
async def test_replies_and_errors_both_fit_the_output_schema(folder, arguments):
    async with Client(make_server(folder.root)) as client:
        tool = next(tool for tool in (await client.list_tools()).tools if tool.name == "career_tailor")
        result = await client.call_tool("career_tailor", arguments)
    jsonschema.validate(result.structured_content, tool.output_schema)
    assert result.is_error == (len(arguments) > 1) == ("error" in result.structured_content)
    assert tool.input_schema["additionalProperties"] is False


async def test_the_prompt_names_the_tools_of_the_whole_loop_and_edits_carry_the_clients_name(folder):
    async with Client(make_server(folder.root), client_info=Implementation(name="helpful", version="1")) as client:
        (prompt,) = (await client.list_prompts()).prompts
        text = (await client.get_prompt(prompt.name, {"tracker_path": TRACKER})).messages[0].content.text
        tools = {tool.name for tool in (await client.list_tools()).tools}
        await client.call_tool("tailor_cv", {"tracker_path": TRACKER, "summary": "Backend engineer."})
    assert {"get_tailoring_context", "tailor_cv", "finalize_resume_batch"} <= tools & set(text.split("`"))
    (change,) = folder.call("get_history")["changes"]
    assert (change["actor_class"], change["actor_id"]) == ("agent", "helpful")


async def test_cancelling_stops_the_compile_and_frees_the_workspace(folder):
    folder.configure("compile_timeout = 600")
    folder.write(folder.source, "#for a in range(100000) { for b in range(100000) { let c = a + b } }")
    async with over_stdio(folder) as client:
        async with anyio.create_task_group() as calls:
            calls.start_soon(client.call_tool, "career_tailor", ITEMS)
            await anyio.to_thread.run_sync(wait_until, lambda: list(folder.root.glob(".tailor/scratch/*/w")))
            calls.cancel_scope.cancel()
        assert not (folder / PDF).exists()
        folder.write(folder.source, "Mended")
        with anyio.fail_after(60):
            assert (await client.call_tool("career_tailor", ITEMS)).structured_content["success_count"] == 1


async def test_a_shell_and_two_clients_build_at_once(any_folder):
    folder = any_folder
    paths = [folder.write(f"trackers/{n}.md", note(f"Firm {n}", job_id=n)) for n in range(2, 10)]
    replies = []

    async def build(client, order):
        result = await client.call_tool("career_tailor", {"items": [{"tracker_path": path} for path in order]})
        replies.append(result.structured_content)

    async with over_stdio(folder) as first, over_stdio(folder) as second:
        with folder.start("doit", "tailor") as shell:
            async with anyio.create_task_group() as calls:
                calls.start_soon(build, first, paths)
                calls.start_soon(build, second, paths[::-1])
            output, _ = shell.communicate(timeout=120)
    assert [shell.returncode, *(reply["success_count"] for reply in replies)] == [0, 8, 8]
    built = sum(not result["up_to_date"] for reply in replies for result in reply["results"])
    assert built + int(output.split()[0]) == 9
    assert all(result["up_to_date"] for result in folder.call("build_all")["results"])


async def test_a_client_sees_a_preview_and_reads_current_pdfs_as_resources(folder):
    async with Client(make_server(folder.root)) as client:
        preview = await client.call_tool("preview_document", {"tracker_path": TRACKER})
        (resource,) = (await client.list_resources()).resources
        folder.replace(MASTER, "40%", "45%")
        (content,) = (await client.read_resource(resource.uri)).contents
        with pytest.raises(MCPError, match="no PDF that tailor built"):
            await client.read_resource(f"tailor:///{MASTER}")
    assert base64.b64decode(preview.content[1].data).startswith(b"\x89PNG")
    assert len(preview.content[0].text) < 200
    assert (content.mime_type, base64.b64decode(content.blob)) == ("application/pdf", folder.bytes(PDF))
    assert "45%" in folder.text()
