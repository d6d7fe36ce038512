import "@fontsource-variable/inter/wght.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { followEvents } from "./api/events";
import { isKeeping } from "./api/kept";
import { drain, unsavedTexts, unsent } from "./api/outbox";
import { queries } from "./api/queries";
import { saveFields } from "./api/unsaved";
import { App } from "./App";
import { followPresence } from "./live/presence";
import { isOpen, openSocket } from "./live/socket";
import { resumeTyping } from "./live/useTexts";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/overlays.css";
import "./styles/texts.css";
import "./styles/shell.css";
import "./styles/jobs.css";
import "./styles/kanban.css";
import "./styles/pages.css";
import "./styles/evidence.css";
import "./styles/proposals.css";
import "./styles/editor.css";
import "./styles/steps.css";

followEvents();
followPresence();
openSocket();
void drain();
const takeUp = () => isOpen.get() && void resumeTyping().then(drain);
isOpen.subscribe(takeUp);
if (isSecureContext) setInterval(takeUp, 3000); // Another tab may have been closed.

document.addEventListener("visibilitychange", () => document.hidden && saveFields());
addEventListener("pagehide", saveFields);
addEventListener("beforeunload", (event) => {
  saveFields();
  if (!isKeeping.get() && (unsent.get().length || unsavedTexts.get())) event.preventDefault();
});
// A file that misses its target must not replace the page.
for (const kind of ["dragover", "drop"] as const) {
  addEventListener(kind, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}

createRoot(document.getElementById("app") as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
