import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Edit } from "./outbox";

const world = vi.hoisted(() => ({
  shelf: new Map<string, { id: string }>(),
  applied: new Map<string, unknown>(),
  readsToMiss: 0,
  missedCalls: 0,
  /** What the server does with each request in turn. After the last, it answers. */
  script: [] as ("is away" | "loses the answer" | "refuses" | "cannot fetch" | "cannot write")[],
}));

vi.mock("./identity", () => ({ canEdit: true }));
vi.mock("./refreshing", () => ({
  refresh: () => Promise.resolve(world.readsToMiss-- > 0 && (world.missedCalls += 1)),
}));
vi.mock("../ui/toasts", () => ({ notify: vi.fn() }));
vi.mock("./kept", () => ({
  keep: (_: string, record: { id: string }) => Promise.resolve(void world.shelf.set(record.id, record)),
  drop: (_: string, id: string) => Promise.resolve(void world.shelf.delete(id)),
  kept: () => Promise.resolve([...world.shelf.values()]),
}));
vi.mock("./client", async (original) => {
  const { Failure } = await original<typeof import("./client")>();
  function call(name: string, request: { op_id: string; location?: string; path?: string; file_name?: string }) {
    const [act, { op_id, path, location = path }] = [world.script.shift(), request];
    if (act === "refuses") return Promise.reject(new Failure("VALIDATION_ERROR", "No.", false));
    if (act === "cannot fetch") return Promise.reject(new Failure("FETCH_ERROR", "It is down.", true));
    if (act === "cannot write")
      return Promise.reject(
        new Failure("INTERNAL_ERROR", "Full.", true, { code: "cannot_write", fields: {}, message: "" }),
      );
    if (!act && name === "store_document_file") return Promise.resolve({ path: `stored/${request.file_name}` });
    if (act !== "is away" && !world.applied.has(op_id)) world.applied.set(op_id, location);
    return act ? Promise.reject(new Failure("UNREACHABLE", "Away.", true)) : Promise.resolve({ change_id: 1 });
  }
  return {
    Failure,
    call,
    get missedCalls() {
      return world.missedCalls;
    },
  };
});

async function openTab() {
  vi.resetModules();
  const tab = await import("./outbox");
  const move = (location: string) => tab.send("set_job_fields", { tracker_path: "a.md", location });
  return { ...tab, move };
}

const places = (edits: Edit[]) => edits.map(({ request }) => "location" in request && request.location);
const applied = () => [...world.applied.values()];
const later = () => vi.advanceTimersByTimeAsync(10_000);
const stayAway = () => void (world.script = Array<"is away">(1000).fill("is away"));

beforeEach(() => {
  vi.useFakeTimers();
  Object.assign(world, { shelf: new Map(), applied: new Map(), script: [], readsToMiss: 0 });
});
afterEach(() => void vi.clearAllTimers());

test("an edit shows at once, waits for the server, and then lands in its order", async () => {
  const tab = await openTab();
  stayAway();
  for (const place of ["Oslo", "Bergen"]) void tab.move(place);
  expect(places(tab.outbox.get())).toEqual(["Oslo", "Bergen"]);
  await later();
  expect([applied(), tab.hindrance.get()?.code]).toEqual([[], "UNREACHABLE"]);
  world.script = [];
  await later();
  expect(applied()).toEqual(["Oslo", "Bergen"]);
  expect([tab.outbox.get(), tab.unsent.get(), tab.hindrance.get(), world.shelf.size]).toEqual([[], [], null, 0]);
});

test("an edit whose answer is lost is sent again under the same id", async () => {
  world.script = ["loses the answer", "loses the answer"];
  void (await openTab()).move("Oslo");
  await later();
  expect(applied()).toEqual(["Oslo"]);
});

test("what a closed tab left goes before the next tab's own edits", async () => {
  stayAway();
  void (await openTab()).move("Oslo");
  await later();
  vi.clearAllTimers(); // It also sets the clock back.
  vi.advanceTimersByTime(60_000);
  world.script = [];
  void (await openTab()).move("Bergen");
  await later();
  expect(applied()).toEqual(["Oslo", "Bergen"]);
});

test("a refused edit holds no other back, and outlasts its tab until it is tried again", async () => {
  world.script = ["refuses"];
  const [first, done] = [await openTab(), vi.fn()];
  first.sendThen("set_job_fields", { tracker_path: "a.md", location: "Oslo" }, done);
  void first.move("Bergen");
  await later();
  expect([applied(), places(first.outbox.get()), done.mock.calls]).toEqual([["Bergen"], [], []]);

  const second = await openTab();
  await second.drain();
  expect(places(second.refused.get())).toEqual(["Oslo"]);
  second.refused.get().forEach(second.sendAgain);
  await later();
  expect([applied(), second.refused.get(), world.shelf.size]).toEqual([["Bergen", "Oslo"], [], 0]);
});

test("an edit that is set aside lets those behind it go", async () => {
  const tab = await openTab();
  stayAway();
  for (const place of ["Oslo", "Bergen"]) void tab.move(place);
  await later();
  tab.setAsideFirst();
  world.script = [];
  await later();
  expect([applied(), places(tab.refused.get())]).toEqual([["Bergen"], ["Oslo"]]);
});

test("a build waits for a field that is still being typed in, and fails rather than miss it", async () => {
  const tab = await openTab();
  (await import("./unsaved")).unsavedFields.set([() => void tab.move("Oslo")]);
  const landed = tab.saved().then(applied);
  await later();
  expect(await landed).toEqual(["Oslo"]);

  stayAway();
  const outcome = tab.saved().catch((error: Error) => error.message);
  await vi.advanceTimersByTimeAsync(20_000);
  expect(await outcome).toContain("not saved yet");
});

test("a form gets its edit's answer or refusal, and nothing stays behind", async () => {
  const tab = await openTab();
  world.script = ["refuses"];
  const answers = ["Oslo", "Bergen"].map((location) =>
    tab.submit("add_job", { location }).catch((error: Error) => error.message),
  );
  await later();
  expect(await Promise.all(answers)).toEqual(["No.", { change_id: 1 }]);
  expect([applied(), tab.refused.get(), tab.outbox.get(), world.shelf.size]).toEqual([["Bergen"], [], [], 0]);
});

test("a form lets go of its edit while the server is away, and a later refusal shows what was typed", async () => {
  const tab = await openTab();
  stayAway();
  void tab.move("Oslo");
  const answer = tab.submit("add_job", { location: "Bergen" });
  await later();
  expect(await answer).toBeNull();
  world.script = ["loses the answer", "refuses", "refuses"];
  await later();
  expect(places(tab.refused.get())).toEqual(["Oslo", "Bergen"]);
});

test("a file waits with its edit, outlasts the tab, and is stored before the edit is sent", async () => {
  stayAway();
  const upload = { field: "path", file_name: "a.pdf", content_base64: "YQ==" } as const;
  void (await openTab()).submit("add_job_from_file", { path: "" }, { upload });
  await later();
  vi.clearAllTimers();
  world.script = [];
  await (await openTab()).drain();
  expect([applied(), world.shelf.size]).toEqual([["stored/a.pdf"], 0]);
});

test("a site that is down holds no later edit back", async () => {
  const tab = await openTab();
  world.script = ["cannot fetch"];
  void tab.send("watch_employer", { url: "https://jobs.example" });
  void tab.move("Oslo");
  await later();
  expect([applied(), tab.refused.get().map(({ name }) => name)]).toEqual([["Oslo"], ["watch_employer"]]);
});

test("a form's edit waits while the disk is full", async () => {
  world.script = ["cannot write", "cannot write"];
  const answer = (await openTab()).submit("add_job", { location: "Oslo" });
  await later();
  expect([await answer, applied()]).toEqual([null, ["Oslo"]]);
});

test("an edit that has landed stays on the page until the server can be read again", async () => {
  const tab = await openTab();
  world.readsToMiss = 1000;
  void tab.move("Oslo");
  await later();
  expect([applied(), tab.unsent.get(), places(tab.outbox.get())]).toEqual([["Oslo"], [], ["Oslo"]]);
  world.readsToMiss = 0;
  await later();
  expect(tab.outbox.get()).toEqual([]);
});
