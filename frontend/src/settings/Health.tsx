import { call } from "../api/client";
import { useRead } from "../api/queries";
import { useAction } from "../api/useAction";
import { Card } from "../ui/Dialog";
import { Loading, Warnings } from "../ui/Notice";
import { notify } from "../ui/toasts";
import { inWords } from "../ui/words";

export function Health() {
  const { data, error, refetch } = useRead("health", {});
  const { busy, run } = useAction({ alone: true });
  const button = (label: string, name: "create_backup" | "repair_journal", done: string) => (
    <button
      className="start"
      disabled={busy}
      onClick={() =>
        run(() =>
          call(name, {})
            .finally(refetch)
            .then(() => notify(done)),
        )
      }
    >
      {label}
    </button>
  );
  const faults = data?.checks.filter((check) => check.level !== "ok") ?? [];
  return (
    <Card
      title="Workspace"
      action={button("Back up now", "create_backup", "A backup is in your workspace's backups folder.")}
    >
      {!data && <Loading error={error} />}
      {data && !faults.length && <p>Everything is in order.</p>}
      {faults.map(({ name, level, detail }) => (
        <Warnings key={name} of={[detail]} tone={level === "problem" ? "bad" : "warn"} />
      ))}
      {faults.some((check) => check.name === "journal") &&
        button("Repair the history", "repair_journal", "The history works again.")}
      <details>
        <summary>Technical details</summary>
        {data?.checks.map(({ name, detail }) => (
          <p key={name}>
            <b>{inWords(name)}:</b> {detail}
          </p>
        ))}
      </details>
    </Card>
  );
}
