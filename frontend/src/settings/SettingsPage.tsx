import { call } from "../api/client";
import { useRead } from "../api/queries";
import { useAction } from "../api/useAction";
import { Card } from "../ui/Dialog";
import { Loading, Message, Pill } from "../ui/Notice";
import { useTitle } from "../ui/route";
import { notify } from "../ui/toasts";
import { inWords } from "../ui/words";
import { Criteria } from "./Criteria";
import { Look } from "./Look";
import { Providers } from "./Providers";
import { Statuses } from "./Statuses";

export function SettingsPage() {
  useTitle("Settings");
  const { data, error } = useRead("get_board", {});
  return (
    <div className="page narrow">
      <h1>Settings</h1>
      {(error || !data) && <Loading error={error} />}
      {data && <Criteria board={data} />}
      {data && <Statuses board={data} />}
      <Look />
      <Providers />
      <Health />
    </div>
  );
}

const TONES = { ok: "good", warning: "warn", problem: "bad" } as const;

function Health() {
  const { data, error, refetch } = useRead("health", {});
  const { busy, run } = useAction({ alone: true });
  const act = (label: string, work: () => Promise<string>) => (
    <button disabled={busy} onClick={() => run(async () => notify(await work().finally(refetch)))}>
      {label}
    </button>
  );
  const isDamaged = data?.checks.some((check) => check.name === "journal" && check.level !== "ok");
  return (
    <Card title="Workspace" action={act("Back up now", async () => `Wrote ${(await call("create_backup", {})).path}.`)}>
      {!data && <Loading error={error} />}
      <ul className="plain ruled">
        {data?.checks.map((check) => (
          <li key={check.name} className="finding">
            <Pill tone={TONES[check.level]}>{inWords(check.level)}</Pill>
            <span>
              <b>{inWords(check.name)}:</b> <Message text={check.detail} />
            </span>
          </li>
        ))}
      </ul>
      {isDamaged && act("Repair the journal", async () => (await call("repair_journal", {})).summary)}
    </Card>
  );
}
