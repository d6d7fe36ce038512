import { useState } from "react";
import { asTellable, type Tellable } from "../notices/wording";
import { notify } from "../ui/toasts";
import { saved } from "./outbox";

/**
 * For work whose answer the person waits for, such as a build. It begins once all edits are saved, unless it stands
 * `alone`. Its error is toasted, or `inline` left for a form to show.
 */
export function useAction(options: { inline?: true; alone?: true } = {}) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<Tellable>("");

  async function attempt(work: () => Promise<unknown>) {
    setBusy(true);
    setError("");
    try {
      if (!options.alone) await saved();
      await work();
    } catch (failure) {
      if (options.inline) setError(asTellable(failure));
      else notify(asTellable(failure), { tone: "bad" });
    } finally {
      setBusy(false);
    }
  }

  return { busy, error, run: (work: () => Promise<unknown>) => void attempt(work) };
}
