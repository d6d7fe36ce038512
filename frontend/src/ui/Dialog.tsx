import { useEffect, useId, useRef, type ReactNode } from "react";
import { IconButton } from "./Icon";

export function Dialog({ title, close, children }: { title: string; close: () => void; children: ReactNode }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("input, textarea, select")?.focus();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={close}>
      <header className="row">
        <h2 id={id} className="grow">
          {title}
        </h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </header>
      {children}
    </dialog>
  );
}

export function Card({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <header className="row wrap">
        <h2 id={id} className="grow">
          {title}
        </h2>
        {action}
      </header>
      {children}
    </section>
  );
}

export function Tabs<T extends string>({
  of,
  chosen,
  choose,
}: {
  of: readonly T[];
  chosen: T;
  choose: (tab: T) => void;
}) {
  return (
    <div className="tabs">
      {of.map((tab) => (
        <button key={tab} type="button" aria-pressed={tab === chosen} onClick={() => choose(tab)}>
          {tab}
        </button>
      ))}
    </div>
  );
}
