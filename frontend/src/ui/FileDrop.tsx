import { useRef, useState } from "react";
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

export function FileDrop<T>({ label, accept, take, done }: Props<T>) {
  const target = useRef<HTMLLabelElement>(null);
  const [isOver, setOver] = useState(false);
  const [running, setRunning] = useState(0);
  const [failures, setFailures] = useState<Failed[]>([]);

  async function takeAll(files: File[]) {
    if (!files.length) return;
    const isInDialog = !!target.current?.closest("dialog");
    setFailures([]);
    setRunning((count) => count + 1);
    const { taken, failed } = await takeEach(files, take);
    setRunning((count) => count - 1);
    // A file that was taken can replace the page. A toast outlasts that, but a dialog would cover it.
    const toasted = taken.length && !isInDialog ? failed : [];
    notify(toasted.map(({ file, error }) => `${file.name}: ${worded(error)?.text ?? ""}`).join(" "), { tone: "bad" });
    setFailures((shown) => [...shown, ...failed.filter((one) => !toasted.includes(one))]);
    done?.(taken, !failed.length);
  }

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
          void takeAll([...event.dataTransfer.files]);
        }}
      >
        <Icon name="upload" /> {running ? "Reading…" : label}
        <input
          type="file"
          className="unseen"
          multiple
          accept={accept}
          onChange={(event) => {
            void takeAll([...(event.target.files ?? [])]);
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
    </>
  );
}

async function takeEach<T>(files: File[], take: (file: File) => Promise<T>) {
  const taken: T[] = [];
  const failed: Failed[] = [];
  for (const file of files) {
    try {
      if (!file.size) throw new Error("This file is empty.");
      taken.push(await take(file));
    } catch (error) {
      failed.push({ file, error: asTellable(error) });
    }
  }
  return { taken, failed };
}
