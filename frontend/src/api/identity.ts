import { remembered } from "./remembered";
import { newId, Store } from "./store";

/** The link's path. It is the only credential. */
export const base = location.pathname.replace(/\/$/, "");

export const canEdit = document.querySelector<HTMLMetaElement>("meta[name=tailor-access]")?.content === "edit";

// For `/save`, which the bookmarklet opens with no secret.
if (canEdit) remembered("edit link", base);

export const device = remembered("device") || remembered("device", newId().slice(0, 6));

export const ownName = new Store(remembered("name"));
ownName.subscribe(() => remembered("name", ownName.get()));

/** What the history calls this browser. */
export const actor = () => `${ownName.get() || "device"}:${device}`;
