import { actor, ownName } from "../api/identity";
import { Store } from "../api/store";
import { isOpen, listeners, tell, type Cursor, type Person } from "./socket";

export const people = new Store<Person[]>([]);
export const ownSeat = new Store("");
export const ownCursor = new Store<Cursor | null>(null);

export function followPresence(): void {
  const announce = () => tell({ type: "here", actor: actor(), page: location.hash, cursor: ownCursor.get() });
  listeners.add((message) => {
    if (message.type !== "people") return;
    ownSeat.set(message.seat);
    people.set(message.people);
  });
  isOpen.subscribe(() => (isOpen.get() ? announce() : people.set([])));
  ownCursor.subscribe(announce);
  ownName.subscribe(announce);
  addEventListener("hashchange", announce);
}

/** `Ada:3f2a91` is Ada, and `device:3f2a91` someone who gave no name. */
export function nameOf(id: string): string {
  const [, name, device] = /^(.*):([0-9a-f]{6})$/.exec(id) ?? [];
  return name === undefined ? id : name === "device" ? `Guest ${device?.slice(0, 3)}` : name;
}

export const hueOf = (id: string) => [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 7);
