import { call } from "../api/client";
import { useRead } from "../api/queries";
import { useAction } from "../api/useAction";
import { checkName } from "../notices/phrases";
import { Card } from "../ui/Dialog";
import { Loading, Warnings } from "../ui/Notice";
import { notify } from "../ui/toasts";

export function Health() {
  const { data, error, refetch } = useRead("health", {});
  const { busy, run } = useAction({ alone: true });
  const backUp = () =>
    call("create_backup", {})
      .finally(refetch)
      .then(() => notify("A backup is in your workspace's backups folder."));
  const faults = data?.checks.filter((check) => check.level !== "ok") ?? [];
  return (
    <Card
      title="Workspace"
      action={
        <button className="start" disabled={busy} onClick={() => run(backUp)}>
          Back up now
        </button>
      }
    >
      {!data && <Loading error={error} />}
      {data && !faults.length && <p>Everything is in order.</p>}
      {faults.map(({ name, level, detail }) => (
        <Warnings key={name} of={[detail]} tone={level === "problem" ? "bad" : "warn"} />
      ))}
      <details>
        <summary>Technical details</summary>
        {data?.checks.map(({ name, detail }) => (
          <p key={name}>
            <b>{checkName(name)}:</b> {detail.message}
          </p>
        ))}
      </details>
    </Card>
  );
}
