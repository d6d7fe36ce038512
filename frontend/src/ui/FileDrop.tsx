import { useRef, useState } from "react";
import { Failure } from "../api/client";
import { saved } from "../api/outbox";
import { asTellable, worded, type Tellable } from "../notices/wording";
import { Icon } from "./Icon";
import { Warnings } from "./Notice";
import { notify } from "./toasts";

interface Props<T> {
  label: string;
  accept?: string;
  /** It gets the files one after another. One that fails does not stop the rest. */
  take: (file: File) => Promise<T>;
  /** After the last file of a drop. */
  done?: (taken: T[], isWhole: boolean) => void;
}

interface Failed {
  file: File;
  error: Tellable;
}

const isWorthRetrying = ({ error }: Failed) => error instanceof Failure && error.retryable;

export function FileDrop<T>({ label, accept, take, done }: Props<T>) {
  const target = useRef<HTMLLabelElement>(null);
  const [isOver, setOver] = useState(false);
  const [running, setRunning] = useState(0);
  const [failures, setFailures] = useState<Failed[]>([]);

  async function takeAll(files: File[], stillFailed: Failed[]) {
    if (!files.length) return;
    const isInDialog = !!target.current?.closest("dialog");
    setFailures(stillFailed);
    setRunning((count) => count + 1);
    const { taken, failed } = await takeEach(files, take);
    setRunning((count) => count - 1);
    // A file that was taken can replace the page. A toast outlasts that, but a dialog would cover it.
    const toasted = taken.length && !isInDialog ? failed.filter((one) => !isWorthRetrying(one)) : [];
    notify(toasted.map(({ file, error }) => `${file.name}: ${worded(error)?.text ?? ""}`).join(" "), { tone: "bad" });
    setFailures((shown) => [...shown, ...failed.filter((one) => !toasted.includes(one))]);
    done?.(taken, !failed.length && !stillFailed.length);
  }

  const waiting = failures.filter(isWorthRetrying);
  const refused = failures.filter((one) => !isWorthRetrying(one));
  const retry = () =>
    takeAll(
      waiting.map(({ file }) => file),
      refused,
    );
  return (
    <>
      <label
        ref={target}
        className={`drop ${isOver ? "over" : ""}`}
        aria-busy={running > 0}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          void takeAll([...event.dataTransfer.files], waiting);
        }}
      >
        <Icon name="upload" /> {running ? "Reading…" : label}
        <input
          type="file"
          className="unseen"
          multiple
          accept={accept}
          onChange={(event) => {
            void takeAll([...(event.target.files ?? [])], waiting);
            event.target.value = "";
          }}
        />
      </label>
      {failures.map(({ file, error }, at) => (
        <div key={at} role="group" aria-label={file.name} className="stack tight">
          <b className="cut">{file.name}</b>
          <Warnings of={[error]} tone="bad" />
        </div>
      ))}
      {waiting.length > 0 && (
        <button type="button" className="start" onClick={() => void retry()}>
          Try again
        </button>
      )}
    </>
  );
}

async function takeEach<T>(files: File[], take: (file: File) => Promise<T>) {
  const taken: T[] = [];
  const failed: Failed[] = [];
  const earlierEdits = saved();
  for (const file of files) {
    try {
      await earlierEdits;
      if (!file.size) throw new Error("This file is empty.");
      taken.push(await take(file));
    } catch (error) {
      failed.push({ file, error: asTellable(error) });
    }
  }
  return { taken, failed };
}
