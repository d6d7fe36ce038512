import * as Y from "yjs";
import { fromBase64, toBase64 } from "../api/base64";
import { drop, keep } from "../api/kept";
import { unsavedTexts } from "../api/outbox";
import { newId, Store } from "../api/store";
import type { Notice } from "../notices/notice";
import { notify } from "../ui/toasts";
import { isOpen, listeners, reconnect, tell, type Address, type Incoming } from "./socket";
import { asPlainEdits, holds, own, type Unsaved } from "./unsaved";

const FROM_THE_SERVER = Symbol();

interface State {
  doc: Y.Doc;
  /** Empty until the texts have come. */
  path: string;
  problem: Notice | null;
  /** The problem keeps typing from its file. */
  isStuck: boolean;
}

/** One file's long texts as a Yjs document: a map from each text's id to its characters. */
export class SharedTexts {
  readonly state = new Store<State>({ doc: new Y.Doc(), path: "", problem: null, isStuck: false });
  /** It counts every change to a text. */
  readonly version = new Store(0);
  /** Resolves once it is closed and all of it is saved. */
  readonly ended: Promise<void>;
  private readonly name = newId();
  private readonly stop: (() => unknown)[] = [];
  private confirmed = new Y.Doc();
  private waiting: { number: number; update: Uint8Array }[] = [];
  private unsaved: Unsaved | null = null;
  private held: Incoming[] | null = null;
  private release: (() => void) | null = null;
  private generation = "";
  private number = 0;
  private isSynced = false;
  private isClosing = false;

  /** `left` is what a closed tab typed. */
  constructor(
    private readonly address: Address,
    left?: Unsaved,
  ) {
    this.ended = new Promise((resolve) => this.stop.push(resolve));
    if (left) {
      this.waiting = [left];
      this.generation = left.generation ?? "";
      this.setUnsaved(left);
    }
    listeners.add(this.receive);
    this.stop.push(() => listeners.delete(this.receive), isOpen.subscribe(this.open));
    this.open();
  }

  text(id: string): Y.Text | undefined {
    return textIn(this.state.get().doc, id);
  }

  all(): { id: string; text: string }[] {
    return [...this.state.get().doc.getMap<Y.Text>("texts")].map(([id, text]) => ({ id, text: text.toJSON() }));
  }

  /** While an input method composes, a change from outside would break the word. */
  hold(isHolding: boolean): void {
    const held = this.held ?? [];
    this.held = isHolding ? held : null;
    if (!isHolding) held.forEach(this.receive);
  }

  close(): void {
    this.isClosing = true;
    this.hold(false);
    if (this.unsaved) return;
    tell({ type: "close", doc: this.name });
    for (const stop of this.stop.splice(0)) stop();
  }

  private readonly open = (): void => {
    this.isSynced = false;
    tell({ type: "open", doc: this.name, address: this.address });
  };

  private readonly receive = (message: Incoming): void => {
    if (message.type === "people" || message.doc !== this.name) return;
    if (this.held) return void this.held.push(message);
    if (message.type === "state") this.sync(fromBase64(message.update), message.path, message.generation);
    else if (message.type === "update") this.take(fromBase64(message.update));
    else if (message.type === "saved") this.confirm(message.number);
    else if (message.type === "problem")
      this.state.update((state) => ({
        ...state,
        problem: message.notice,
        isStuck: !!message.notice && message.is_unwritten,
      }));
    else if (message.type === "refused") this.beRefused(message.error);
    else notify(message.notice);
  };

  private sync(update: Uint8Array, path: string, generation: string): void {
    const theirs = new Y.Doc();
    Y.applyUpdate(theirs, update);
    const isTheSame =
      (!this.generation || generation === this.generation) &&
      holds(theirs, this.unsaved?.needs ?? Y.encodeStateVector(this.confirmed));
    if (!isTheSame) this.giveUp();
    const doc = isTheSame && this.state.get().path ? this.state.get().doc : this.newDoc();
    this.confirmed = theirs;
    this.generation = generation;
    Y.applyUpdate(doc, update, FROM_THE_SERVER);
    this.state.set({ doc, path, problem: null, isStuck: false });
    this.isSynced = true;
    const last = this.waiting.at(-1);
    if (last) this.post(Y.mergeUpdates(this.waiting.map((one) => one.update)), last.number);
  }

  private newDoc(): Y.Doc {
    const doc = new Y.Doc();
    doc.on("update", (update, origin) => {
      if (origin !== FROM_THE_SERVER) this.typed(update);
      this.version.update((count) => count + 1);
    });
    return doc;
  }

  private take(update: Uint8Array): void {
    Y.applyUpdate(this.confirmed, update);
    Y.applyUpdate(this.state.get().doc, update, FROM_THE_SERVER);
  }

  private typed(update: Uint8Array): void {
    this.waiting.push({ number: ++this.number, update });
    this.record();
    if (this.isSynced) this.post(update, this.number);
  }

  private post(update: Uint8Array, number: number): void {
    tell({ type: "update", doc: this.name, update: toBase64(update), number, generation: this.generation });
  }

  private confirm(number: number): void {
    for (const one of this.waiting) if (one.number <= number) Y.applyUpdate(this.confirmed, one.update);
    this.waiting = this.waiting.filter((one) => one.number > number);
    if (this.waiting.length) return this.record();
    if (this.unsaved) void drop("typing", this.unsaved.id);
    this.setUnsaved(null);
  }

  private record(): void {
    const texts: Unsaved["texts"] = {};
    for (const id of this.state.get().doc.getMap("texts").keys()) {
      const [based_on, text] = [textIn(this.confirmed, id)?.toJSON() ?? "", this.text(id)?.toJSON() ?? ""];
      if (based_on !== text) texts[id] = { based_on, text };
    }
    const update = Y.mergeUpdates(this.waiting.map((one) => one.update));
    const [id, needs] = [this.unsaved?.id ?? `${Date.now()}-${newId()}`, Y.encodeStateVector(this.confirmed)];
    const unsaved = {
      id,
      number: this.number,
      address: this.address,
      generation: this.generation,
      update,
      needs,
      texts,
    };
    this.setUnsaved(unsaved);
    void keep("typing", unsaved);
  }

  private beRefused(error: { notice: Notice; retryable: boolean }): void {
    if (!error.retryable) this.giveUp(error.notice);
    this.state.update((state) => ({ ...state, path: error.retryable ? state.path : "", problem: error.notice }));
    if (error.retryable) this.isSynced = false;
    if (error.retryable) setTimeout(() => !this.isSynced && this.stop.length && reconnect(), 1500);
  }

  /** Ask again for a file that could not be opened. */
  retry(): void {
    if (this.state.get().problem && !this.state.get().path) this.open();
  }

  private giveUp(refusal?: Notice): void {
    if (this.unsaved) void asPlainEdits(this.unsaved, refusal);
    this.waiting = [];
    this.setUnsaved(null);
  }

  private setUnsaved(unsaved: Unsaved | null): void {
    const more = Number(!!unsaved) - Number(!!this.unsaved);
    this.unsaved = unsaved;
    if (more) this.release?.();
    if (more) this.release = unsaved && own(unsaved.id);
    if (more) unsavedTexts.update((count) => count + more);
    if (this.isClosing && !unsaved) this.close();
  }
}

const textIn = (doc: Y.Doc, id: string) => doc.getMap<Y.Text>("texts").get(id);
