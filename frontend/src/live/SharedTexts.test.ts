import { beforeEach, expect, test, vi } from "vitest";
import * as Y from "yjs";
import { fromBase64, toBase64 } from "../api/base64";
import { enqueue, unsavedTexts } from "../api/outbox";
import { SharedTexts } from "./SharedTexts";
import { isOpen, listeners, tell, type Incoming } from "./socket";
import type { Unsaved } from "./unsaved";

const shelf = vi.hoisted(() => new Map<string, unknown>());

vi.stubGlobal("isSecureContext", false);
vi.mock("../ui/toasts", () => ({ notify: vi.fn() }));
vi.mock("../api/kept", () => ({
  keep: (_: string, record: { id: string }) => Promise.resolve(void shelf.set(record.id, record)),
  drop: (_: string, id: string) => Promise.resolve(void shelf.delete(id)),
}));
vi.mock("../api/outbox", async () => {
  const { Store } = await import("../api/store");
  return { enqueue: vi.fn(), refuse: vi.fn(), unsavedTexts: new Store(0) };
});
vi.mock("./socket", async () => {
  const { Store } = await import("../api/store");
  return { isOpen: new Store(true), listeners: new Set(), tell: vi.fn(), reconnect: vi.fn() };
});

const ADDRESS = { tracker_path: "a.md" };

/** It answers what it was told only when it is asked to. */
class Server {
  readonly doc = new Y.Doc();

  constructor(
    readonly generation: string,
    words: string,
  ) {
    this.doc.getMap("texts").set("line", new Y.Text(words));
  }

  get line(): Y.Text {
    return this.doc.getMap<Y.Text>("texts").get("line") as Y.Text;
  }

  answer({ confirms = true } = {}): void {
    const say = (message: Incoming) => [...listeners].forEach((listener) => listener(message));
    for (let told = vi.mocked(tell).mock.calls.shift(); told; told = vi.mocked(tell).mock.calls.shift()) {
      const [[message], { generation }] = [told, this];
      const update = toBase64(Y.encodeStateAsUpdate(this.doc));
      if (message.type === "open") say({ type: "state", doc: message.doc, path: "a.yaml", update, generation });
      if (message.type !== "update") continue;
      expect(message.generation).toBe(generation);
      Y.applyUpdate(this.doc, fromBase64(message.update));
      if (confirms) say({ type: "saved", doc: message.doc, number: message.number });
    }
  }
}

function reconnectTo(server: Server): void {
  vi.mocked(tell).mockClear();
  isOpen.set(true);
  server.answer();
}

let server: Server;
let texts: SharedTexts;
const shown = () => texts.text("line")?.toJSON();

beforeEach(() => {
  vi.clearAllMocks();
  listeners.clear();
  shelf.clear();
  unsavedTexts.set(0);
  server = new Server("first", "Wrote reports.");
  texts = new SharedTexts(ADDRESS);
  server.answer();
});

test("typing is unsaved, and kept in the browser, until the server confirms it", () => {
  texts.text("line")?.insert(6, "SQL ");
  expect([unsavedTexts.get(), shelf.size]).toEqual([1, 1]);
  server.answer();
  expect([server.line.toJSON(), unsavedTexts.get(), shelf.size]).toEqual(["Wrote SQL reports.", 0, 0]);
});

test("typing whose confirmation was lost lands once, beside what another typed meanwhile", () => {
  texts.text("line")?.insert(6, "SQL ");
  server.answer({ confirms: false });
  server.line.insert(0, "I ");
  reconnectTo(server);
  expect([server.line.toJSON(), shown(), unsavedTexts.get()]).toEqual([shown(), "I Wrote SQL reports.", 0]);
});

test("what a closed tab typed is sent by the next", () => {
  texts.text("line")?.insert(6, "SQL ");
  listeners.clear();
  vi.mocked(tell).mockClear();
  new SharedTexts(ADDRESS, [...shelf.values()][0] as Unsaved).close();
  server.answer();
  expect([server.line.toJSON(), shelf.size]).toEqual(["Wrote SQL reports.", 0]);
});

test("keystrokes are never applied to another generation, and go to the outbox as a plain edit of their own", () => {
  texts.text("line")?.delete(0, 6);
  const fresh = new Server("second", "Led a team.");
  Y.applyUpdate(fresh.doc, Y.encodeStateAsUpdate(server.doc));
  const before = fresh.line.toJSON();
  reconnectTo(fresh);
  expect([fresh.line.toJSON(), shown(), unsavedTexts.get()]).toEqual([before, before, 0]);
  expect(vi.mocked(enqueue).mock.calls.map(([{ request }]) => request)).toEqual([
    { ...ADDRESS, id: "line", based_on: "Wrote reports.", text: "reports.", generation: "first" },
  ]);
});

test("a line that was emptied offline is left out, and keeps its wording, if the server has lost its state", () => {
  texts.text("line")?.delete(0, 14);
  reconnectTo(new Server("first", "Wrote reports."));
  expect(vi.mocked(enqueue).mock.calls[0]?.[0].request).toMatchObject({ text: "Wrote reports.", excluded: true });
});
